"""Players' names: tidying a chosen one, and making one up."""

import secrets
import unicodedata
from collections import Counter
from collections.abc import Sequence

from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..runtime.languages import text
from ..sitting.people import People, Player

LONGEST = 32

_JOINERS = "\u200c\u200d"  # invisible, but Persian words and many emoji need them
_EMOJI_TAGS = range(0xE0020, 0xE0080)  # as do some flags
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and symbols by category, yet drawn as nothing


def tidy_name(typed: str) -> str:
    kept = "".join(" " if char.isspace() or char in _BLANKS else char for char in typed if _may_stay(char))
    name = unicodedata.normalize("NFC", " ".join(kept.split()))
    if not any(is_visible(char) for char in name):
        raise Refusal(Code.BAD_NAME, "A name needs at least one visible character.")
    if len(name) > LONGEST:
        raise Refusal(Code.BAD_NAME, f"A name has at most {LONGEST} characters, and this one has {len(name)}.")
    return name


def tidy_title(typed: str | None) -> str | None:
    """For something that need not have a name."""
    return tidy_name(typed) if typed and typed.strip() else None


def tidy_names(typed: Sequence[str]) -> list[str]:
    """Of those who sit at one device, who are known only by them."""
    names = list(map(tidy_name, typed))
    if len(set(map(_likeness, names))) < len(names):
        raise Refusal(Code.BAD_NAME, "Two of these players have one name. Give each their own.")
    return names


def told_apart(people: People) -> People:
    """Those who have one name are numbered, in this order."""
    seen: Counter[str] = Counter()

    def numbered(player: Player) -> Player:
        seen[likeness := _likeness(player.name)] += 1
        return player._replace(namesake=seen[likeness])

    return {player_id: player and numbered(player) for player_id, player in people.items()}


def _likeness(name: str) -> str:
    return "".join(filter(is_visible, unicodedata.normalize("NFKC", name).casefold()))


def made_up_name(language: str) -> str:
    mood, animal = (secrets.choice(text(language, key).split()) for key in ("made_up.moods", "made_up.animals"))
    return text(language, "made_up.name", mood=mood, animal=animal)


def _may_stay(char: str) -> bool:
    """Control and format characters go: they can reorder the text around a name, or hide part of it."""
    if char.isspace() or char in _JOINERS or ord(char) in _EMOJI_TAGS:
        return True
    return unicodedata.category(char) not in ("Cc", "Cf", "Cs")


def is_visible(char: str) -> bool:
    # An emoji that is newer than this Python's tables has no category yet.
    return (unicodedata.category(char)[0] in "LNPS" and char not in _BLANKS) or 0x1F300 <= ord(char) <= 0x1FAFF
