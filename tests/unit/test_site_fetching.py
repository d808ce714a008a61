"""Fetching where npm is absent, from a mock of the CDN."""

import pytest

from browser.harness import Handler, hosted
from knights_tour.site import SiteError, fetching
from knights_tour.site.bytecode import compiled_archive
from knights_tour.site.files import digest, unzipped
from knights_tour.site.pins import Package

CONTENT = b"export default 64;\n"
PACKAGE = Package("@scope/name@1.0", {"dist/core.js": digest(CONTENT)})


class Cdn(Handler):
    cut_short = False

    def copyfile(self, source, output):
        output.write(source.read(5 if Cdn.cut_short else None))


@pytest.fixture
def origin(tmp_path, monkeypatch):
    """The package's one file on the CDN."""
    path = tmp_path / "cdn" / PACKAGE.spec / "dist" / "core.js"
    path.parent.mkdir(parents=True)
    path.write_bytes(CONTENT)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setenv("KNIGHTS_TOUR_CACHE", str(tmp_path / "cache"))
    with hosted(tmp_path / "cdn", Cdn) as url:
        monkeypatch.setattr(fetching, "CDN", url.rstrip("/"))
        yield path


def test_a_file_is_fetched_once(origin):
    assert fetching.fetch_npm(PACKAGE) == {"core.js": CONTENT}
    origin.unlink()
    assert fetching.fetch_npm(PACKAGE) == {"core.js": CONTENT}


@pytest.mark.parametrize(
    ("fault", "message"),
    [("missing", "404"), ("interrupted", "Could not download"), ("corrupt", "SHA-256.*core.js")],
)
def test_a_bad_download_is_named_and_leaves_nothing(origin, monkeypatch, fault, message):
    monkeypatch.setattr(Cdn, "cut_short", fault == "interrupted")
    if fault == "missing":
        origin.unlink()
    elif fault == "corrupt":
        origin.write_bytes(CONTENT.upper())
    with pytest.raises(SiteError, match=message):
        fetching.fetch_npm(PACKAGE)
    assert not fetching.cache_folder().exists()

    Cdn.cut_short = False
    origin.write_bytes(CONTENT)
    assert fetching.fetch_npm(PACKAGE) == {"core.js": CONTENT}


def test_a_damaged_cache_heals(origin):
    fetching.fetch_npm(PACKAGE)
    (cached,) = (fetching.cache_folder() / "runtime").iterdir()
    cached.write_bytes(b"rot")
    assert fetching.fetch_npm(PACKAGE) == {"core.js": CONTENT}
    assert cached.read_bytes() == CONTENT


def test_without_node_the_sources_are_shipped(origin):
    files = {"module.py": b"x = 1"}
    assert unzipped(compiled_archive("sample", files, optimize=0)) == files
