"""Each fact that the coach states is checked here by playing the cards, with none of the coach's own code."""

import re
from collections import Counter
from itertools import combinations
from pathlib import Path
from random import Random

from rig.positions import position
from rig.random_games import TABLES, with_hidden_cards_swapped
from spite_engine import LEVELS, Move, Rules, agent_view, deal, legal_moves, play, winners
from spite_engine.cards import RUN, is_wild
from spite_engine.coach import FACTS
from spite_engine.coach.analysis import Analysis
from spite_engine.coach.facts import facts
from spite_engine.coach.segments import plies

HOUSE = {"jokers": True, "wild_barred": ("A", "7"), "forced": ("A",), "stock_out": "fewest", "centre_piles": 4}


class Played:
    """A line, and the game after it. The hand is without any cards that the line drew."""

    def __init__(self, start, moves):
        self.start, self.moves, self.game, self.moved = start, moves, start, []
        for move in moves:
            self.game, (event, *_) = play(self.game, *move)
            self.moved.append(event)
        self.last, own = self.moved[-1], start.players[start.turn]
        self.hand = list((Counter(own.hand) - Counter(e["card"] for e in self.moved if "hand" in e["from"])).elements())
        self.ready = [rank(card) for card in self.hand + tops(self.game, team(start, start.turn))]
        self.discard = rank(self.last["card"]) if self.last["type"] == "discard" else None
        self.paid = self.last["card"] if "payoff" in self.last["from"] else None
        self.wins = bool(self.game.result) and start.turn in winners(self.game)

    def cards(self, source):
        return [each["card"] for each in self.moved if each["type"] == "play" and source in each["from"]]

    def side(self, pile):
        """The top two ranks of the side pile that it discards on."""
        assert self.last["to"] == f"side:{pile}"
        return [rank(card) for card in self.game.players[self.start.turn].sides[pile][-2:]]


def rank(card):
    return "wild" if is_wild(card) else card[0]


def team(game, seat):
    return next(seats for seats in game.rules.teams if seat in seats)


def tops(game, seats):
    return [pile[-1] for seat in seats for pile in game.players[seat].sides if pile]


def climb(game, pile, payoff):
    height = len(game.centre[pile])
    while not game.rules.fits(payoff, height % 12):
        yield RUN[height % 12]
        height += 1


def reaches(game, seat, pile, payoff, hand=(), more=0):
    """Whether the seat can play that pay-off card on the pile, with this hand and so many more cards of its choice."""

    def search(now):
        for move in legal_moves(now):
            if move.target == f"centre:{pile}":
                after, (event, *_) = play(now, *move)
                if event["card"] == payoff if "payoff" in move.source else search(after):
                    return True
        return False

    needed = list(climb(game, pile, payoff))
    for chosen in combinations(needed, min(more, len(needed))):
        # A card that fits nowhere on the way keeps the hand from being played out, and drawn anew.
        idle = RUN[(len(game.centre[pile]) - 1) % 12] + "S"
        holding = game.players[seat]._replace(hand=(*hand, *(each + "S" for each in chosen), idle))
        players = (*game.players[:seat], holding, *game.players[seat + 1 :])
        if search(game._replace(players=players, turn=seat, result=None)):
            return True
    return False


def is_true(better, played, kind, payoff=None, seat=None, pile=None, top=None, cards=None, count=0, **named):
    start, me, card = better.start, better.start.turn, named.get("rank")
    ours = [start.players[each].payoff for each in team(start, me)]
    if payoff:
        assert payoff in [held[-1] for held in ([start.players[seat].payoff] if seat is not None else ours) if held]
    assert seat not in team(start, me)
    centre = f"centre:{pile}"
    match kind:
        case "wins" | "pays_off" | "reaches_payoff":
            how = {"wins": better.wins, "pays_off": len(better.moves) == 1, "reaches_payoff": len(better.moves) > 1}[
                kind
            ]
            return how and (better.paid, better.last["to"], played.paid) == (payoff, centre, None)
        case "wins_on_stock":
            return better.wins and better.game.result.reason == "stock" and count == sum(map(len, ours))
        case "runs_stock_out":
            return played.game.result.reason == "stock" and not played.wins and count == len(start.stock)
        case "blocks":
            plays = [each["to"] for each in better.moved].count(centre)
            return RUN.index(payoff[0]) in [(len(start.centre[pile]) + i) % 12 for i in range(plays)]
        case "leaves_empty":
            return not played.game.centre[pile] and reaches(played.game, seat, pile, payoff, more=3)
        case "leaves_fit" | "leaves_run" | "leaves_near":
            height = len(played.game.centre[pile])
            fits = start.rules.fits(payoff, height)
            stands = (RUN[height - 1], fits, count > 0) == (top, kind == "leaves_fit", kind == "leaves_near")
            return stands and reaches(played.game, seat, pile, payoff, more=count)
        case "spends_wild":
            spent = any(is_wild(each["card"]) and each["to"] == centre for each in played.moved)
            return spent and better.ready.count("wild") > played.ready.count("wild")
        case "covers_wild":
            return played.side(pile)[:-1] == ["wild"]
        case "discards_wild":
            return played.side(pile)[-1] == "wild" and any(map(is_wild, better.hand))
        case "plays_out_hand":
            whole = sorted(cards) == sorted(start.players[me].hand) != sorted(played.cards("hand"))
            return whole and len(better.game.players[me].hand) == 5
        case "draws_more":
            more = len(cards) > len(played.cards("hand")) and len(better.hand) < len(played.hand)
            return more and cards == better.cards("hand")
        case "frees_side_pile":
            return cards == better.cards("side") and len(cards) > len(played.cards("side"))
        case "buries" | "leaves_gap":
            drop = RUN.index(top) - RUN.index(card)
            return played.side(pile) == [top, card] and (drop < 0 if kind == "buries" else drop > 1)
        case "comes_nearer":
            return reaches(better.game, me, pile, payoff, better.hand, more=count)
        case "keeps_needed" | "holds_needed":
            on_the_way = any(card in climb(better.game, i, payoff) for i in range(len(start.centre)))
            have, lack = (way.ready if kind == "keeps_needed" else [*map(rank, way.hand)] for way in (better, played))
            return on_the_way and card in have and card not in lack
        case "spends_fewer":
            return better.paid == played.paid == payoff and len(played.moves) - len(better.moves) == count > 0
        case "feeds_side_pile":
            fits = RUN[len(played.game.centre[pile])] == card
            return fits and seat == (me + 1) % start.rules.seats and card in map(rank, tops(played.game, [seat]))
        case "discards_spare":
            return better.side(pile)[-1] == card and card in map(rank, better.hand)
        case "keeps_choice":
            have, lack = (set(way.ready) - {"wild"} for way in (better, played))
            return len(have) > len(lack) and card in have - lack
    raise AssertionError(f"{kind} has no check")


def any_line(game, luck):
    moves, eagerness = [], luck.random()
    while True:
        plays = [move for move in legal_moves(game) if "centre" in move.target]
        move = luck.choice(plays if plays and luck.random() < eagerness else legal_moves(game))
        moves.append(move)
        game, events = play(game, *move)
        if game.result or "payoff" in move.source or any(each["type"] in ("draw", "discard") for each in events):
            return moves


def pairs_of_lines():
    """What is seldom dealt, then positions from games at every table, with and without house rules."""
    for stock_out, theirs in ("draw", "Q"), ("fewest", "Q Q"):
        game = position(hand="A", payoff="9", their_payoff=theirs, stock=4, rules=Rules(stock_out=stock_out))
        yield game, [Move("hand:0", "centre:0")], [Move("hand:0", "side:0")]
    yield position(hand="9", payoff="A"), [Move("payoff", "centre:1")], [Move("hand:0", "side:0")]
    yield position(hand="9 5", sides=["K"]), [Move("hand:0", "side:1")], [Move("hand:0", "side:0")]
    luck = Random(0)
    for table in TABLES.values():
        for house in {}, HOUSE:
            game = deal("facts", Rules(payoff=10, **table | house))
            while not game.result and len(game.moves) < 60:
                yield game, any_line(game, luck), any_line(game, luck)
                game, _ = play(game, *LEVELS["easy"].choose(agent_view(game)))


def test_every_kind_of_fact_is_true_on_the_table_and_rests_on_no_unseen_card():
    def stated(game, *lines):
        return list(facts(*(Analysis.of(list(plies(game, line))) for line in lines)))

    met = set()
    for game, one, other in pairs_of_lines():
        for lines in (one, other), (other, one):
            for fact in (found := stated(game, *lines)):
                assert is_true(*(Played(game, line) for line in lines), **fact), (fact, agent_view(game), lines)
                met.add(fact["kind"])
        assert stated(with_hidden_cards_swapped(game, game.turn), *lines) == found
    assert set(FACTS) - met == {"scores_better"}


def test_the_docs_list_every_fact():
    page = (Path(__file__).parents[2] / "docs/clients/coach.md").read_text().partition("## Facts")[2]
    rows = re.findall(r"^\| `(\w+)` \|", page.partition("\n## ")[0], re.MULTILINE)
    assert rows == list(FACTS)
