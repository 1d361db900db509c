"""What a viewer is told of a sitting: the engine's view of the cards, and who sits where."""

from spite_engine import STAND_IN, deal_hash, view

from ..protocol.views import NO_LABELS, GameView, Labels, Marks, Name, Named
from .abilities import abilities
from .contests import Contest
from .people import Cpu, Occupant, People, Person, Player
from .sitting import Sitting

FORMER_PLAYER: Named = {"name": "Former player", "cpu": None, "former": True}


def game_view(sitting: Sitting, seat: int | None, people: People) -> GameView:
    header, cards = sitting.header, view(sitting.shown, seat)
    seats = zip(sitting.seats, marks_of(sitting), cards["players"], strict=True)
    whole: GameView = {
        "id": sitting.id,
        "status": sitting.status,
        "opponent": header.opponent,
        "seeded": header.seeded,
        "rated": sitting.kind.rated and sitting.counts,
        **labels_of(header.contest, seated=seat is not None),  # type: ignore[typeddict-item]
        "turn_seconds": header.turn_seconds,
        "deadline": sitting.deadline,
        "missed": list(sitting.lineup.missed),
        "can": abilities(sitting, seat),
        "deal_hash": deal_hash(header.seed),
        **cards,  # type: ignore[typeddict-item]  # mypy asks for the optional keys too
        "players": [{**named(who, people), **marks, **own} for who, marks, own in seats],
    }
    for shown, player_id in zip(whole["players"], sitting.kept_seats, strict=False):
        if player_id and (player := people.get(player_id)):
            shown["kept_for"] = player.name
    if sitting.kind.closes_at:
        whole["closes_at"] = sitting.kind.closes_at
    if sitting.withdrawn:
        whole["withdrawn"] = sitting.withdrawn
    if sitting.lineup.bell:
        whole["last_turn"] = True
    if header.on_device:
        whole["on_device"] = True
    if sitting.void:
        whole["void"] = True
    return whole


def labels_of(contest: Contest | None, *, seated: bool) -> Labels:
    return NO_LABELS | contest.labels(seated=seated) if contest else NO_LABELS


def marks_of(sitting: Sitting) -> list[Marks]:
    marks: list[Marks] = [{} for _ in sitting.seats]
    for seat in sitting.lineup.stood_in:
        marks[seat]["stand_in"] = STAND_IN.name
    for seat, reason, _ in sitting.game.forfeits:
        marks[seat]["forfeited"] = reason
    if sitting.kind.takes_invited and not sitting.started and (host := sitting.seat_of(sitting.host)) is not None:
        marks[host]["host"] = True
    return marks


def named(occupant: Occupant | None, people: People) -> Named:
    match occupant:
        case Person(player_id):
            if not (player := people[player_id]):
                return FORMER_PLAYER
            shown: Named = {"name": player.name, "cpu": None}
            if player.bot:
                shown["bot"] = True
            if player.namesake > 1:
                shown["namesake"] = player.namesake
            return shown
        case Cpu(level):
            return {"name": "CPU", "cpu": level}
    return {"name": None, "cpu": None}


def as_text(name: Name) -> str:
    """For a file, where no page adds a namesake's number."""
    return f"{name['name']} ({name['namesake']})" if "namesake" in name else name["name"]


def name_of(player: Player | None) -> Name:
    if player and player.namesake > 1:
        return {"name": player.name, "namesake": player.namesake}
    return {"name": player.name if player else str(FORMER_PLAYER["name"])}
