"""The page's rules, shuffle and CPU levels are the engine's, move for move."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from random import Random

import pytest

from rig.rule_cases import CASES, DEALS
from spite_engine import IllegalMove, Malformed, Rules, deal, legal_moves, play, undo, view
from spite_engine.agents import find_level
from spite_engine.house_rules import HOUSE_RULES
from spite_engine.rules import LAST_TURN

GAMES = 300
LEVELS = "easy", "medium", "hard"

# Seats without a level take their moves from the list. A digest stands for both views after each move.
PLAY = """async (cases) => {
  const [{ deal, play, undo, viewOf }, { choose }, { sha256 }] = await Promise.all(
    ["rules/game.js", "offline/cpu/levels.js", "rules/dealing.js"].map(moduleOf));
  const played = [];
  for (const { seed, rules, levels, moves } of JSON.parse(cases)) {
    let game = await deal(seed, rules);
    const [log, views] = [[], []];
    while (!game.open.result) {
      const { turn } = game.open;
      const move = levels[turn] ? choose(levels[turn], viewOf(game, turn)) : moves[log.length];
      const step = move === "undo" ? undo(game) : move && (await play(game, move));
      if (!step) break;
      game = step.game;
      log.push(step.events);
      views.push(viewOf(game, log.length % 2));
    }
    played.push({ log, result: game.open.result, views: await sha256(JSON.stringify(views)) });
  }
  return JSON.stringify(played);
}"""

# Each game is given whole. For each, what every move leads to; and at two seats, each level's choice.
JUDGE = """async ([games, moves, levels]) => {
  const [{ deal, play, viewOf }, { choose }] = await Promise.all(
    ["rules/game.js", "offline/cpu/levels.js"].map(moduleOf));
  return Promise.all(games.map(async (given) => {
    const game = given.open ? given : await deal(given.seed, given.rules);
    const { turn, players } = game.open;
    const outcomes = {};
    for (const [from, to] of moves) {
      const step = await play(game, { from, to });
      if (step) outcomes[`${from} ${to}`] = [step.events, viewOf(step.game, turn)];
    }
    return { outcomes, choices: players.length > 2 ? [] : levels.map((level) => choose(level, viewOf(game, turn))) };
  }));
}"""


def two_seat_rules(random):
    """Any that can be dealt, so a new house rule is tried here by itself. Most games are short, to save time."""
    while True:
        chosen = {
            rule.name: [each for each in rule.choices if random.random() < 0.3]
            if rule.is_list
            else random.choice(rule.choices)
            for rule in HOUSE_RULES
        }
        starts = [random.choice([0, 0, 1, 4]) for _ in range(2)]
        with suppress(Malformed):
            rules = Rules(**chosen | {"seats": 2, "partners": False, "head_start": starts})
            if rules.payoff < 9 or random.random() < 0.03:
                return rules


def by_the_engine(game, levels, by_hand):
    """The case for the page, and what it must make of it. `by_hand` moves for a seat that has no level."""
    case = {"seed": game.seed, "rules": game.rules.to_json(), "levels": levels, "moves": []}
    log, views = [], []
    while not game.result:
        level = levels[game.turn]
        move = find_level(level, 1).choose(view(game, game.turn)) if level else by_hand(game)
        game, events = undo(game) if move == "undo" else play(game, *move)
        case["moves"].append(None if level else move if move == "undo" else move.to_json())
        log.append(events)
        views.append(view(game, len(log) % 2))
    digest = sha256(json.dumps(views, separators=(",", ":")).encode()).hexdigest()
    return case, {"log": log, "result": views[-1]["result"], "views": digest}


def assert_the_page_agrees(tab, games):
    tab.page.goto("/about")
    played = json.loads(tab.page.evaluate(PLAY, json.dumps([case for case, _ in games])))
    for (case, expected), found in zip(games, played, strict=True):
        for number, events in enumerate(zip(found["log"], expected["log"], strict=False)):
            assert events[0] == events[1], f"move {number} of {case | {'moves': '…'}}"
        assert found == expected


def test_the_page_passes_the_cases_of_every_house_rule(new_tab):
    cases = [case.game for case in CASES.values()]
    sources = [
        "payoff",
        "partner_payoff",
        *(f"{kind}:{i}" for kind in ("hand", "side", "partner_side") for i in range(4)),
    ]
    moves = [(source, f"{kind}:{i}") for source in sources for kind in ("centre", "side") for i in range(4)]

    def whole(game):
        hands = [view(game, seat)["players"][seat] for seat in range(game.rules.seats)]
        cards = {"payoffs": [list(player.payoff) for player in game.players], "stock": list(game.stock)}
        return {"seed": game.seed, "open": view(game, game.turn) | {"players": hands}, "recycles": 0, **cards}

    def judged(game):
        outcomes = {}
        for move in moves:
            with suppress(IllegalMove):
                after, events = play(game, *move)
                seen = view(after, game.turn)
                (seen["result"] or {}).pop("winners", None)  # the page ends no game of more than two seats by itself
                outcomes[" ".join(move)] = [events, seen]
        levels = LEVELS if game.rules.seats == 2 else []
        choices = [find_level(level, 1).choose(view(game, game.turn)).to_json() for level in levels]
        return {"outcomes": outcomes, "choices": choices}

    tab = new_tab()
    tab.page.goto("/about")
    given = [*map(whole, cases), *({"seed": game.seed, "rules": game.rules.to_json()} for game in DEALS)]
    found = tab.page.evaluate(JUDGE, [given, [list(move) for move in moves], list(LEVELS)])
    for name, game, on_the_page in zip([*CASES, *(game.rules for game in DEALS)], cases + DEALS, found, strict=True):
        assert on_the_page == judged(game), name


@pytest.mark.slow
def test_hundreds_of_games_go_as_in_the_engine(new_tab):
    random = Random(0)

    def carelessly(game):
        """It leads the CPU into positions that a level would not."""
        if game.undone and random.random() < 0.2:
            return "undo"
        moves = legal_moves(game)
        return random.choice(moves[:3] if random.random() < 0.6 else moves)

    def hoarding(game):
        """With the smallest stock, it runs that out."""
        return legal_moves(game)[-random.randint(1, 4) if len(legal_moves(game)) > 3 else 0]

    games = []
    for number in range(GAMES):
        rules, by_hand = two_seat_rules(random), carelessly
        levels = [random.choice([*LEVELS, None]), LEVELS[number % 3]]
        if number % 10 == 0:
            rules, levels[0], by_hand = replace(rules, payoff=26, packs=2), None, hoarding
        random.shuffle(levels)
        games.append(by_the_engine(deal(f"port {number}", rules), levels, by_hand))
    endings = Counter(tuple(expected["result"].values()) for _, expected in games)
    assert set(endings) == {(0, "payoff"), (1, "payoff"), (0, "stock"), (1, "stock"), (None, "stock")}, endings
    assert_the_page_agrees(new_tab(), games)


def test_a_game_ends_after_the_last_turn(new_tab):
    def for_ever(game):
        """Never the pay-off card; and the side piles first, or they would swallow the stock."""
        moves = [move for move in legal_moves(game) if move.source != "payoff"]
        plays = [move for move in moves if move.target.startswith("centre")]
        if plays:
            return max(plays, key=lambda move: move.source.startswith("side"))
        return random.choice(moves)

    random = Random(0)
    rules = Rules(payoff=5, packs=4, centre_piles=4, jokers=True)
    games = (by_the_engine(deal(str(number), rules), [None, None], for_ever) for number in range(20))
    longest = next(game for game in games if str(game[1]["log"]).count("discard") == LAST_TURN)
    assert_the_page_agrees(new_tab(), [longest])
