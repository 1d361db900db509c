"""Puzzles, practice and progress on a phone."""

import re

import pytest
from playwright.sync_api import expect

from browser.deals import squandered
from browser.offline import forget_fetched_files, visit
from rig.waiting import until
from spite_engine import legal_moves, play
from spite_engine.puzzles import shipped, solution


def on_show(tab):
    """The first of the batch that the page keeps, if it has not been tried."""
    expect(tab.title).to_have_text("Your turn")
    return shipped()[tab.page.evaluate("JSON.parse(localStorage['spite.puzzles']).waiting[0].id")]


def make(tab, moves):
    for move in moves:
        tab.keys(*move)


def solve(tab):
    make(tab, solution(on_show(tab).game))
    expect(tab.find("dialog")).to_contain_text("Solved!")


def astray(game):
    """A play after which the pay-off card is out of reach, if there is one."""
    plays = (move for move in legal_moves(game) if move.target.startswith("centre"))
    return next((move for move in plays if not solution(play(game, *move)[0])), None)


def test_a_new_player_solves_three_puzzles_fails_one_and_is_told_why(new_tab):
    tab = new_tab()
    tab.page.clock.install()
    tab.page.goto("/")
    tab.link("Puzzles").click()
    expect(tab.hint).to_contain_text("Play your pay-off card")
    for _ in range(3):
        solve(tab)
        expect(tab.find("dialog .change")).to_contain_text("+")
        tab.choose("Next puzzle")

    game = on_show(tab).game
    moves = solution(game)
    make(tab, [moves[0], ("hand:0", "side:0")])
    expect(tab.find("dialog")).to_contain_text(re.compile("It went wrong at move 2. You discarded.*still a way"))
    expect(tab.find("dialog .change")).to_contain_text("\u2212")
    tab.choose("See the solution")
    for done, move in enumerate(moves):
        expect(tab.title).to_have_text(f"Solution: {done} of {len(moves)}")
        assert tab.marked("pointed") == [move.source]
        tab.page.clock.run_for(1600)
    expect(tab.slot("payoff")).to_contain_text(f"{len(game.players[0].payoff) - 1}left")

    tab.go("/me")
    expect(tab.find(".figures")).to_have_text("3Puzzles solved")
    expect(tab.find(".trend")).to_contain_text(str(tab.player.get("/api/puzzles")["rating"]))


def test_a_puzzle_s_link_has_undo_and_hints_and_names_the_move_that_spoilt_it(new_tab):
    puzzle = next(each for each in shipped().values() if astray(each.game) and len(each.game.players[0].hand) > 2)
    tab, game = new_tab(), puzzle.game
    tab.page.goto(f"/p/{puzzle.id}")
    expect(tab.title).to_have_text("Your turn")
    start = tab.shown()
    make(tab, [astray(game)])
    tab.choose("Hint", "Show")
    expect(tab.hint).to_contain_text(re.compile("no way", re.IGNORECASE))
    tab.choose("Undo")
    assert tab.shown() == start
    tab.choose("Hint")
    assert tab.marked("pointed") == [solution(game)[0].source]

    make(tab, [astray(game), ("hand:0", "side:0")])
    expect(tab.find("dialog")).to_contain_text(re.compile("went wrong at move 1. You played.*could no longer reach it"))
    tab.choose("Try once more")
    make(tab, solution(game))
    expect(tab.find("dialog")).to_contain_text(re.compile("Solved!.*Your rating.*Only a first try"))
    assert tab.player.get("/api/me/progress")["puzzles_solved"] == 0
    assert [line for line in tab.heard() if re.match("You played .* from your pay-off pile", line)]
    tab.choose("Close", "Share")
    expect(tab.page.get_by_label("The puzzle\u2019s link")).to_have_value(re.compile(f"/p/{puzzle.id}$"))


@pytest.mark.slow
def test_a_batch_is_solved_with_no_connection_and_counts_afterwards(new_tab):
    tab = visit(new_tab)
    tab.go("/puzzles")
    on_show(tab)
    tab.context.set_offline(True)
    forget_fetched_files(tab)
    tab.page.goto("/")
    tab.link("Puzzles").click()
    for _ in range(2):
        solve(tab)
        expect(tab.find("dialog")).to_contain_text("Your rating follows when the connection is back")
        tab.choose("Next puzzle")
    tab.page.goto("/")
    tab.context.set_offline(False)
    until(lambda: tab.player.get("/api/me/progress")["puzzles_solved"] == 2)


def test_a_mistake_from_one_s_own_game_is_practised_until_it_is_played_well(node, new_tab):
    pair = squandered(node)
    tab = new_tab(pair.guest)
    tab.page.goto("/practice")
    expect(tab.text("There is nothing to practise yet")).to_be_visible()
    tab.go(f"/g/{pair.id}/replay#review")
    tab.find(".mistake").first.wait_for()
    count = tab.find(".mistake").count()
    tab.go("/me")
    expect(tab.find(".habit")).to_contain_text("Your most common mistakeMissing a way to your pay-off card")
    expect(tab.find(".trend")).to_contain_text("What mistakes cost you a game")
    tab.link(f"Practise your mistakes ({count})").click()

    def practise(way, verdict):
        mistake = pair.guest.get("/api/me/progress")["practice"]["next"]["mistake"]
        expect(tab.hint).to_contain_text(f"Play turn {mistake['turn']} again")
        make(tab, [(move["from"], move["to"]) for move in mistake[way]])
        expect(tab.find("dialog h2")).to_have_text(verdict)
        return mistake

    mistake = practise("played", "The same as in the game")
    tab.choose("Try once more")
    make(tab, [(move["from"], move["to"]) for move in mistake["better"]])
    for _ in range(count):
        tab.choose("Go on practising")
        practise("better", "You found the coach\u2019s way")
    tab.choose("Go on practising")
    expect(tab.text(f"You have put {count} mistakes right")).to_be_visible()
