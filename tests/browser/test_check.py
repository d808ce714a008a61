"""Check mode, and taking a tour away."""

import json
from pathlib import Path

from playwright.sync_api import expect

import knights_tour as kt
from browser.visitor import link_has, matrix, numbering, press, reaches, says, square, unfold, visit
from knights_tour.formats import FORMATS

SAMPLES = Path(__file__).parents[1] / "data/samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))
TOUR = EXPECTED["squares"]


def paste(page, name):
    page.fill("#tour-text", (SAMPLES / name).read_text("utf-8"))


def test_every_sample_opens_as_expected(page):
    visit(page, "mode=check", "ready")
    states = {"tour": "found", "partial": "ready", "invalid": "impossible", "unreadable": "error"}
    for name, row in EXPECTED.items():
        if isinstance(row, dict):
            page.set_input_files("#tour-file", SAMPLES / name)
            expect(page.get_by_placeholder(f"Checking {name} (")).to_be_visible()
            page.evaluate("new Promise(requestAnimationFrame)")
            reaches(page, states[row["verdict"]])
            assert row["verdict"] != "tour" or matrix(page) == numbering(TOUR, "5")


def test_a_checked_tour_is_a_link_that_replays(page):
    visit(page, "mode=check", "ready")
    paste(page, "matrix-from-zero.txt")
    reaches(page, "found")
    says(page, "crossings", "#facts")
    says(page, "start at 0", "#facts")
    link_has(page, size="5x5", prefix=",".join(TOUR))
    page.reload()
    reaches(page, "found")
    press(page, "Replay")
    reaches(page, "running")
    page.keyboard.press("End")
    reaches(page, "found")


def test_faults_are_marked_and_unreadable_text_stays(page):
    visit(page, "mode=check", "ready")
    paste(page, "bad-repeat.txt")
    says(page, "c1 is visited twice")
    expect(square(page, "c1")).to_contain_text("shows the reason")
    page.reload()
    says(page, "c1 is visited twice")
    paste(page, "bad-ragged.txt")
    reaches(page, "error")
    says(page, "ine 3")
    expect(page.locator("#tour-text")).to_have_value((SAMPLES / "bad-ragged.txt").read_text())


def test_an_unfinished_tour_is_finished_or_played_on(page):
    visit(page, "mode=check", "ready")
    paste(page, "partial.txt")
    says(page, "can be finished")
    press(page, "Continue in Play")
    says(page, "The knight is on d1")
    page.go_back()
    press(page, "Finish it")
    reaches(page, "found")
    assert sorted(matrix(page)) == list(range(1, 26))
    page.fill("#tour-text", "0 0 0 0 23\n0 7 0 0 0\n1 0 15 0 0\n0 0 0 0 0\n0 0 0 0 0")
    link_has(page, clues="b4:7,c3:15,e5:23")
    page.reload()
    press(page, "Finish it")
    reaches(page, "found")
    assert (matrix(page)[4], matrix(page)[12]) == (23, 15)


def test_the_gallery_credits_its_tours(page):
    visit(page, "mode=check", "ready")
    press(page, "William Beverley, 1848 (8×8)")
    says(page, "Source: magictour.free.fr", "#facts")
    says(page, "260", "#facts")


def test_a_dropped_million_square_matrix_is_read(page):
    visit(page, "mode=check", "ready")
    page.evaluate(
        """text => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "large.txt"));
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }""",
        kt.solve(1000).tour.to_text(),
    )
    reaches(page, "found")
    says(page, "1000×1000")
    says(page, "does not fit in a link", "#facts")


def test_downloads_are_the_package_s_own_files(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    visit(page, "size=6&start=a1&method=warnsdorff&holes=c3,d3&speed=max", "found")
    tour = kt.solve(6, start="a1", method="warnsdorff", holes=["c3", "d3"]).tour
    unfold(page, "export")
    assert page.locator("#format option").evaluate_all("all => all.map(o => o.value)") == [*FORMATS]
    for name, kind in FORMATS.items():
        page.select_option("#format", name)
        with page.expect_download() as download:
            press(page, "Download")
        assert download.value.suggested_filename == "knights-tour-6x6" + kind.extension
        saved = download.value.path().read_bytes()
        assert saved.startswith(b"\x89PNG") if name == "png" else saved == tour.to_bytes(name)
    page.select_option("#format", "list")
    press(page, "Copy")
    says(page, "Copied", "#notice")
    assert kt.check(page.evaluate("navigator.clipboard.readText()")).tour == tour
    visit(page, "size=200&method=auto", "found")
    page.select_option("#format", "svg")
    press(page, "Download")
    says(page, "png", "#notice")
