"""Play mode."""

import pytest
from playwright.sync_api import expect

import knights_tour as kt
from browser.visitor import (
    click,
    drag,
    link,
    link_has,
    matrix,
    numbering,
    press,
    reaches,
    says,
    square,
    visit,
)


def test_moves_by_click_drag_keyboard_and_typing_survive_a_reload(page):
    visit(page, "mode=play&size=8", "ready")
    click(page, "a1")
    expect(square(page, "b3")).to_have_text("b3, legal move")
    click(page, "b3")
    says(page, "on b3")
    drag(page, "b3", "c5")
    says(page, "on c5")
    for key in ("ArrowUp", "ArrowUp", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    page.fill("#move", "f8 H7")
    page.press("#move", "Enter")
    link_has(page, prefix="a1,b3,c5,d7,f8,h7")
    click(page, "h1")
    says(page, "cannot go from h7 to h1", "#notice")
    press(page, "Undo")
    page.keyboard.press("Control+z")
    link_has(page, prefix="a1,b3,c5,d7", redo="f8,h7")
    page.reload()
    says(page, "on d7")
    assert matrix(page) == numbering(["a1", "b3", "c5", "d7"], "8")
    press(page, "Redo")
    says(page, "on f8")
    press(page, "Watch")
    link_has(page, prefix=None)
    press(page, "Play")
    link_has(page, prefix="a1,b3,c5,d7,f8", redo="h7")


@pytest.mark.parametrize("game", ["size=7&prefix=b1,c3", "size=5&start=b1"])
def test_a_game_lost_from_the_start_says_so_unasked(page, game):
    visit(page, "mode=play&" + game, "impossible")
    says(page, "lost from the start")
    says(page, "changes colour")
    press(page, "Start on a1 instead")
    says(page, "The knight is on a1")


def test_following_the_hints_wins(page):
    visit(page, "mode=play&size=6x5&start=c3&closed=1", "ready")
    for number in range(1, 30):
        says(page, f"{number} of 30", "#covered-text")
        press(page, "Hint")
        page.locator("#offers button", has_text="Play").click()
    reaches(page, "found")
    says(page, "A closed tour!")
    assert kt.check(link(page)["prefix"]).closed


def test_a_hint_names_the_losing_move_and_the_coach_agrees_with_the_solver(page):
    opening = "g8,f6,h7,f8,g6,e5,f3,e1,d3,f2"
    visit(page, f"mode=play&size=8&prefix={opening},e4,c3,a4", "ready")
    press(page, "Hint")
    says(page, "move 11, to e4, lost the game")
    press(page, "Take back move 11")
    link_has(page, prefix=opening)
    press(page, "Coach")
    for name, exits in {"h1": 1, "h3": 3, "g4": 3, "e4": 6, "d1": 3}.items():
        wins = kt.solve(8, prefix=f"{opening},{name}").status == "found"
        verdict = "winning" if wins else "losing"
        expect(square(page, name)).to_have_text(f"{name}, {verdict} move, exits: {exits}")


def test_finish_it_for_me_on_the_largest_board_with_holes(page):
    visit(page, "mode=play&size=30&holes=j10,k10&prefix=a1,b3,c5", "ready")
    press(page, "Finish it for me")
    reaches(page, "running")
    says(page, "You covered all 898 squares")
    page.wait_for_timeout(500)
    page.reload()
    says(page, "You covered all 898 squares")
    assert link(page)["prefix"].startswith("~1.898.")


def test_slips_of_the_hand_lose_no_moves(page):
    visit(page, "mode=play&size=8&prefix=a1,b3,c5,d7", "ready")
    page.click("#options-fold summary")
    for field, typed in (("#start", "A1"), ("#end", "b3")):
        page.fill(field, typed)
        page.press(field, "Enter")
    says(page, "b3 cannot be both move 2 and move 64", "#notice")
    page.fill("#move", "f8 a8 h7")
    page.press("#move", "Enter")
    expect(page.locator("#move")).to_have_value("a8 h7")
    link_has(page, prefix="a1,b3,c5,d7,f8", end=None)
