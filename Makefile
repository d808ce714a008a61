PYTHON ?= python3
ENGINES ?= chromium
BIN := .venv/bin

export ENGINES

.PHONY: run test bench browser

run: .venv/has-run
	$(BIN)/knights-tour serve $(ARGS)

test: browser
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -n 2 $(ARGS)

bench: browser .venv/has-bench
	cd tests && ../$(BIN)/python -m benchmarks $(ARGS)

browser: .venv/has-test
	.ci/browsers $(BIN)/python

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-run: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
