"""Touch, small screens, the keyboard, screen readers and Russian."""

import re

import pytest
from playwright.sync_api import expect

from browser.visitor import link_has, press, reaches, says, spot, square, visit
from knights_tour.site.fetching import fetch_npm
from knights_tour.site.pins import Package

AXE = Package(
    "axe-core@4.14.1",
    {"axe.min.js": "29348999450cdf2849a8e70b7912fc2da85a849da39c0d0d5394f51d4a9ed95c"},
)
SCREENS = {
    "size=5&start=a1&method=backtracking&insight=1&step=700": "paused",
    "size=20&start=a1&holes=c3,c4&speed=max": "found",
    "size=100&start=a1&speed=max": "found",
    "size=5&start=b1": "impossible",
    "mode=play&size=8&prefix=a1,b3&coach=1": "ready",
    "mode=compare&size=6&step=90": "paused",
    "mode=compare&map=1&size=6": "found",
    "mode=check&size=5&prefix=a1,b3,c5,d5": "impossible",
    "size=0": "error",
}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def every_screen(page, lang="en"):
    """Each mode with every fold open, and then each dialog."""
    for link, state in SCREENS.items():
        visit(page, f"{link}&lang={lang}", state)
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        page.wait_for_timeout(150)
        yield link
    for dialog in ("help", "examples"):
        page.click("#" + dialog)
        yield dialog
        page.keyboard.press("Escape")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_violations(new_page, scheme):
    page = visit(new_page(color_scheme=scheme), "size=5&speed=max")
    page.evaluate(fetch_npm(AXE)["axe.min.js"].decode())
    for screen in every_screen(page):
        violations = page.evaluate("axe.run({preload: false}).then(found => found.violations)")
        found = [(v["id"], node["html"][:99]) for v in violations for node in v["nodes"]]
        assert found == [], screen


@pytest.mark.parametrize(
    ("width", "height", "lang"),
    [(360, 640, "ru"), (640, 360, "ru"), (683, 384, "en")],  # the last is a laptop at 200%
)
def test_nothing_scrolls_sideways(new_page, width, height, lang):
    page = new_page(viewport={"width": width, "height": height}, has_touch=True)
    for screen in every_screen(page, lang):
        assert page.evaluate("document.documentElement.scrollWidth") <= width, screen
        assert page.locator("#board").bounding_box()["height"] <= height


def swipe(page, *fingers):
    """Move each finger from its first point to its second."""
    session = page.context.new_cdp_session(page)
    for step in range(9):
        points = [
            {"id": at, "x": x + (to_x - x) * step / 8, "y": y + (to_y - y) * step / 8}
            for at, ((x, y), (to_x, to_y)) in enumerate(fingers)
        ]
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.wait_for_timeout(150)  # at rest, so that the page does not coast
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_touch_plays_pinches_and_still_scrolls_the_page(new_page):
    page = visit(new_page(**PHONE), "mode=play&size=8&start=a1", "ready")
    expect(square(page, "b3")).to_contain_text("legal")
    page.touchscreen.tap(*spot(page, "b3"))
    says(page, "on b3")
    swipe(page, (spot(page, "b3"), spot(page, "c5")))
    link_has(page, prefix="a1,b3,c5")
    assert page.evaluate("scrollY") == 0
    swipe(page, (spot(page, "g2"), spot(page, "g7")))
    assert page.evaluate("scrollY") > 0
    link_has(page, prefix="a1,b3,c5")

    visit(page, "size=300&start=a1&method=auto", "found")
    page.evaluate("scrollTo(0, 0)")
    swipe(page, ((170, 300), (60, 300)), ((200, 300), (310, 300)))
    expect(page.locator("#board")).to_have_attribute("data-zoom", "in")
    page.get_by_role("button", name="Fit the board").tap()
    swipe(page, ((200, 420), (200, 250)))
    assert page.evaluate("scrollY") > 0
    link_has(page, start="a1")


def test_the_board_is_a_labelled_grid_that_the_keyboard_drives(page):
    visit(page, "size=6&start=a1&speed=max", "found")
    expect(square(page, "a1")).to_have_text(re.compile(r"a1, move\s1"))
    tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    cells = [node["name"]["value"] for node in tree if node["role"]["value"] == "gridcell"]
    assert (len(cells), cells[0][:3]) == (36, "a6,")
    visit(page, "size=6&start=a1&speed=max&step=0", "paused")
    page.focus("#start")
    for key in ("Tab", "ArrowRight", "ArrowUp"):
        page.keyboard.press(key)
    expect(page.locator("#board")).to_have_attribute("aria-activedescendant", "square-25")
    says(page, "b2 = (4, 1)", "#readout")
    page.keyboard.press("Enter")
    says(page, "from b2")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Run or pause")


def test_a_running_search_is_announced_without_chatter(page):
    visit(page, "size=5&start=a1&method=backtracking&insight=1&step=0&speed=10000", "paused")
    page.evaluate(
        """() => {
            const status = document.getElementById("status");
            window.heard = [];
            const listener = new MutationObserver(() => heard.push(status.textContent));
            listener.observe(status, {childList: true});
        }"""
    )
    press(page, "Run")
    reaches(page, "found")
    assert [sentence.split()[0] for sentence in page.evaluate("heard")] == ["Searching:", "Found"]


def test_russian_comes_from_the_browser_the_switch_or_the_link(new_page):
    page = visit(new_page(locale="ru-RU"), "size=5&start=b1", "impossible")
    says(page, "С поля b1 обхода нет")
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    page.click("#language")
    says(page, "No tour starts on b1")
    link_has(page, lang="en")
    for steps, word in ((21, "шаг "), (23, "шага "), (11, "шагов ")):
        visit(page, f"size=8&speed=max&max_steps={steps}&lang=ru")
        says(page, f"{steps} {word}")
    visit(page, "size=8&start=a1&insight=1&step=0&lang=ru")
    says(page, "по порядку ходов выбрано b3", "#narration")
    expect(page.locator("#method option:checked")).to_have_text("Правило Варнсдорфа")
