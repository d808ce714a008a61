"""The site as an installed release: offline, upgraded, shared, and under its policy."""

import json
from io import BytesIO
from urllib.parse import urljoin

import pytest
from PIL import Image
from playwright.sync_api import expect

from browser import harness
from browser.drivers import PlaywrightTab
from knights_tour.site import contents
from knights_tour.site.files import write_folder

TOUR = "./#size=6x6&start=a1&method=warnsdorff&speed=max"
INTRUDE = """async () => {
    const refused = [];
    addEventListener('securitypolicyviolation', (event) => refused.push(event.effectiveDirective));
    document.body.append(Object.assign(document.createElement('script'), {text: 'self.ran = 1'}));
    document.body.setAttribute('style', 'color: red');
    setTimeout('self.ran = 1');
    await fetch('data:,').catch(() => {});
    while (refused.length < 4) await new Promise(requestAnimationFrame);
    return [self.ran, refused.sort()];
}"""


@pytest.fixture
def visitor(new_page, host):
    """A tab that has visited the site once, and so keeps it."""
    tab = PlaywrightTab(new_page(faulty=True, base_url=host.url, service_workers="allow"))
    tab.open(TOUR).reaches("found")
    tab.until(lambda: tab.evaluate("Boolean(navigator.serviceWorker.controller)"))
    return tab


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """The site with other markup, other messages and another numpy."""
    runtime, offline = contents.runtime_files(), contents._offline
    runtime["numpy/numpy.zip"] += b"\0"

    def reworded(files):
        return {
            name: content.replace(b"Found and checked", b"Newly found").replace(
                b'<html lang="en"', b'<html data-new lang="en"'
            )
            for name, content in files.items()
        }

    monkeypatch.setattr(contents, "runtime_files", lambda: dict(runtime))
    monkeypatch.setattr(contents, "_offline", lambda site: offline(reworded(site)))
    write_folder(tmp_path, contents.site_files())
    return tmp_path


def release_of(tab):
    """Which release the markup comes from, and which the Python."""
    tab.reaches("found")
    markup = tab.evaluate("document.documentElement.hasAttribute('data-new')")
    return ["new" if new else "old" for new in (markup, "Newly" in tab.text("#status"))]


def look_for_update(tab):
    """The state in which the next release's service worker ends up."""
    return tab.evaluate("""navigator.serviceWorker.ready.then(async (registration) => {
        await registration.update();
        const worker = registration.installing ?? registration.waiting;
        while (worker?.state == 'installing') await new Promise((wake) => setTimeout(wake, 20));
        return worker?.state ?? 'redundant';
    })""")


def test_after_one_visit_everything_works_offline(visitor, host):
    host.faults = {"": "missing"}
    visitor.page.context.set_offline(True)
    visitor.open("about:blank").open("./index.html?lang=ru#size=60x60&start=a1&speed=max")
    visitor.reaches("found", "обход")
    assert visitor.numpy()
    complaints = harness.complaints(visitor.page, host.url)
    for link, state, saying in [
        ("mode=play&size=5x5&start=a1", "ready", "The knight is on a1"),
        ("mode=compare&size=5x5&start=a5&speed=max", "found", "First to a tour"),
        ("mode=check", "ready", "Paste or type"),
        ("size=5x5&start=a5&method=backtracking&speed=max&insight=1", "found", "from a5"),
    ]:
        visitor.paste_link(link)
        visitor.reaches(state, saying)
    visitor.until(lambda: visitor.text("#narration"))
    visitor.click("#export-fold summary")
    visitor.select("#format", "png")
    with visitor.page.expect_download() as download:
        visitor.click("#download")
    assert Image.open(download.value.path()).format == "PNG"
    assert complaints == []


def test_an_upgrade_replaces_the_release_whole(visitor, host, next_release):
    host.folder, host.faults = next_release, {"play.json": "missing"}  # half published
    assert look_for_update(visitor) == "redundant"
    visitor.page.reload()
    assert release_of(visitor) == ["old", "old"]

    host.mend()
    assert look_for_update(visitor) == "installed"
    visitor.notices("A new version is ready")
    host.faults = {"": "missing"}
    with visitor.page.expect_navigation():
        visitor.offer("Reload", row="#notice-offers")
    assert release_of(visitor) == ["new", "new"]
    assert visitor.link["size"] == "6x6"
    assert len(visitor.evaluate("caches.keys()")) == 1


def test_the_next_visit_takes_a_waiting_release(visitor, host, next_release):
    host.folder = next_release
    assert look_for_update(visitor) == "installed"
    visitor.page.reload()
    expect(visitor.page.locator("#status")).to_contain_text("Newly found", timeout=60_000)
    assert release_of(visitor) == ["new", "new"]


def test_a_tab_left_on_the_old_release_takes_nothing_from_the_new(visitor, host, next_release):
    left = PlaywrightTab(visitor.page.context.new_page())
    left.open("./#size=8x8&start=d4&method=pruned&speed=0.01")
    left.reaches("running")  # too busy to load numpy ahead of need
    visitor.numpy()
    host.folder = next_release
    assert look_for_update(visitor) == "installed"
    with visitor.page.expect_navigation():
        visitor.offer("Reload", row="#notice-offers")
    assert release_of(visitor) == ["new", "new"]

    left.paste_link("size=60x60&start=a1&speed=max")
    left.reaches("error", "numpy")
    with left.page.expect_navigation():
        left.offer("Try again")
    assert release_of(left) == ["new", "new"]


def test_it_can_be_installed(page, site_url):
    page.goto("./")
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert found["errors"] == []
    assert found["manifest"]["startUrl"] == found["manifest"]["scope"] == site_url
    assert (manifest["name"], manifest["display"]) == ("Knight’s Tour", "standalone")
    assert {icon["sizes"] for icon in manifest["icons"]} >= {"192x192", "512x512"}
    for icon in manifest["icons"]:
        image = Image.open(BytesIO(page.request.get(urljoin(found["url"], icon["src"])).body()))
        assert f"{image.width}x{image.height}" == icon["sizes"]


def test_a_shared_link_has_a_title_an_icon_and_a_preview(page):
    page.goto("./#size=6x5&method=pruned")
    tab = PlaywrightTab(page)
    tab.until(lambda: page.title() == "6×5 · Pruned search · Knight’s Tour")
    assert page.get_attribute("[property='og:title']", "content") == "Knight’s Tour"
    for meta in "[property='og:description']", "[name=description]":
        assert "tour" in page.get_attribute(meta, "content")
    for icon in "[rel=icon]", "[rel=apple-touch-icon]":
        response = page.request.get(page.get_attribute(icon, "href"))
        assert response.headers["content-type"].startswith("image/")


def test_the_content_security_policy_is_in_force(new_page):
    page = new_page(faulty=True)
    page.goto("./")
    refused = ["connect-src", "script-src", "script-src-elem", "style-src-attr"]
    assert page.evaluate(INTRUDE) == [None, refused]
