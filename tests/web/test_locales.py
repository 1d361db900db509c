import json
import re
from importlib.resources import files
from pathlib import Path
from typing import get_args

import pytest

from spite_engine import LEVELS, PRESETS
from spite_engine.coach import FACTS, REASONS
from spite_engine.coach.habits import HABITS
from spite_engine.coach.tries import Verdict
from spite_engine.house_rules import HOUSE_RULES
from spite_engine.state import Reason
from spite_server.api.site import files as site
from spite_server.api.site.pages import ARTICLES, PUBLIC, Preview
from spite_server.protocol.codes import Code
from spite_server.protocol.views import Phrase
from spite_server.rooms.book import reading
from spite_server.runtime import languages

PAGE = Path(str(files("spite_web")))
LOCALES = {path.stem: json.loads(path.read_text("utf-8")) for path in PAGE.glob("locales/*.json")}
ENGLISH = LOCALES["en"]
SOURCE = "\n".join(path.read_text("utf-8") for path in PAGE.rglob("*.js"))
FAMILIES = {key.partition(".")[0] for key in ENGLISH}

NAMED = {key for key in re.findall(r'"([a-z_]+\.\w[\w.]*)"', SOURCE) if key.partition(".")[0] in FAMILIES} - {
    "spite.settings"
}
NAMED |= set(re.findall(r'\bt\("([^"]+)"', SOURCE))
# The server's own.
NAMED |= {key for path in PAGE.glob("pages/*") for key in re.findall(r'\bt\("([^"]+)"[,)]', path.read_text("utf-8"))}
NAMED |= {f"page.{page or 'home'}.{part}" for page in PUBLIC for part in ("title", "link")}
NAMED |= {f"page.{page}.about" for page in PUBLIC if page}
NAMED |= {
    f"{section}.{part}"
    for key in ENGLISH
    if (section := key.rpartition(".")[0]).startswith(tuple(f"topic.{page}." for page in ARTICLES))
    for part in ("title", "text")
}
NAMED |= {"push.open", "push.names"}
NAMED |= {f"push.{reason}{end}" for reason in ("turn", "seat", "lost") for end in ("", "_with")}
NAMED |= {"preview.picture", *(f"preview.{kind}.{part}" for kind in get_args(Preview) for part in ("title", "text"))}
NAMED |= {f"made_up.{part}" for part in ("name", "moods", "animals")}
NAMED |= {f"spreadsheet.{column}" for column in ("place", "name", "wins", "points", "left")}
NAMED |= {f"spreadsheet.{column}" for column in reading.COLUMNS}
BUILT = [re.sub(r"\$\{.*?\}", r"\\w+", key) for key in re.findall(r"`([a-z_]+\.[\w.]*\$\{[^`]*)`", SOURCE)]
"""Patterns for the keys that are put together, such as `level.${name}`."""
PLAYERS = {"name", "winner", "loser"}
PLURALS = {"zero", "one", "two", "few", "many", "other"}


def wordings(entry):
    if isinstance(entry, str):
        return [entry]
    return [text for name, each in entry.items() if name != "by" for text in wordings(each)]


def choices(entry):
    """Wherever an entry has several wordings: the value that they go by, and their names."""
    if isinstance(entry, dict):
        yield entry.get("by", "count"), entry.keys() - {"by"}
        for each in entry.values():
            yield from choices(each)


def blanks(entry):
    return set(re.findall(r"\{(\w+)(?::\w+)?\}", " ".join(wordings(entry))))


def test_every_key_that_the_page_names_has_a_text():
    assert NAMED - set(ENGLISH) == set()


def test_every_text_is_used():
    keys = [key.removeprefix("numbers.") for key in ENGLISH]
    assert set(keys) <= set(ENGLISH)
    assert [key for key in keys if key not in NAMED and not re.fullmatch("|".join(BUILT), key)] == []


def test_every_level_has_a_name():
    assert {f"level.{level}" for level in LEVELS} == {key for key in ENGLISH if key.startswith("level.")}


def test_every_house_rule_has_its_words():
    keys = {key for key in NAMED if key.startswith("house.")}
    for rule in (each for each in HOUSE_RULES if not each.per_seat):  # a head start is a person's, and not in the form
        keys |= {f"house.{rule.name}", *(f"house.{rule.name}.{each}" for each in rule.choices if isinstance(each, str))}
        if rule.default is True:
            keys.add(f"house.{rule.name}.false")
    assert keys == {key for key in ENGLISH if key.startswith("house.")}


def test_every_preset_has_its_words():
    keys = {key for name in PRESETS for key in (f"preset.{name}", f"preset.{name}.note")}
    assert keys == {key for key in ENGLISH if key.startswith("preset.")}


def test_every_reason_of_the_coach_has_its_texts():
    keys = {key for reason in REASONS for key in (f"hint.{reason}", f"hint.{reason}_short")}
    keys |= {f"fact.{kind}{end}" for kind in FACTS for end in ("", "_short")}
    keys |= {f"verdict.{verdict}" for verdict in get_args(Verdict)}
    assert keys == {key for key in ENGLISH if key.startswith(("hint.", "fact.", "verdict."))}


def test_every_fact_that_gives_a_reason_belongs_to_a_habit_that_has_a_name():
    assert set(FACTS) - HABITS.keys() == {"scores_better"}
    assert {f"habit.{habit}" for habit in HABITS.values()} == {key for key in ENGLISH if key.startswith("habit.")}


def test_every_way_to_end_a_game_and_every_phrase_has_its_texts():
    reasons, phrases = [word for part in get_args(Reason) for word in get_args(part)], get_args(Phrase)
    keys = {f"reason.{reason}.{side}" for reason in reasons for side in ("won", "lost", "watched")}
    keys |= {f"phrase.{phrase}" for phrase in phrases}
    assert keys == {key for key in ENGLISH if key.startswith(("reason.", "phrase."))}


def test_every_refusal_that_the_page_can_meet_has_a_text():
    never_met = {"bad_message", "method_not_allowed", "too_large"}
    assert {code for code in Code if f"error.{code}" not in ENGLISH} == never_met


def differences(texts):
    """The keys that a language lacks or adds, or whose blanks are not the English ones."""
    own, english = ({key: blanks(entry) for key, entry in each.items()} for each in (texts, ENGLISH))
    return sorted(key for key in own.keys() | english.keys() if own.get(key) != english.get(key))


@pytest.mark.parametrize("language", sorted(LOCALES.keys() - {"en"}))
def test_a_language_has_the_same_keys_and_blanks_as_english(language):
    assert differences(LOCALES[language]) == []


def test_where_a_language_lacks_a_text_english_shows_and_a_test_fails(tmp_path, monkeypatch):
    lacking = {key: entry for key, entry in LOCALES["sw"].items() if key not in ("close", "push.turn")}
    assert differences(lacking) == ["close", "push.turn"]

    for code, texts in (LOCALES | {"sw": lacking}).items():
        (tmp_path / f"{code}.json").write_text(json.dumps(texts))
    monkeypatch.setattr(languages, "_FOLDER", tmp_path)
    languages.languages.cache_clear()
    try:
        served = json.loads(site.build.__wrapped__().files["bundles/home.sw.json"].body)
        assert (served["close"], served["home"]) == ("Close", "Mwanzo")
        assert languages.text("sw", "push.turn") == ENGLISH["push.turn"]
    finally:
        languages.languages.cache_clear()


@pytest.mark.parametrize("language", sorted(LOCALES))
def test_every_value_finds_a_wording(language):
    texts = LOCALES[language]
    for key, entry in texts.items():
        assert all(wordings(entry)), key
        english = dict(choices(ENGLISH.get(key, "")))
        for by, names in choices(entry):
            assert by in {"count", "form", *english, *blanks(entry)}, key
            if by in ("source", "unit"):
                assert names == english[by], key
            else:
                assert "other" in names, key
                assert by == "form" or all(name in PLURALS or name.isdigit() for name in names), key


@pytest.mark.parametrize("language", sorted(LOCALES))
def test_every_rank_and_name_has_each_form_that_a_sentence_asks_for(language):
    texts = LOCALES[language]
    asked = re.findall(r"\{(\w+):(\w+)\}", json.dumps(texts))
    of_players = {form for blank, form in asked if blank in PLAYERS}
    of_cards = {form for blank, form in asked if blank not in PLAYERS}
    for key, entry in texts.items():
        forms = dict(choices(entry)).get("form", set())
        if re.fullmatch(r"(numbers\.)?rank\.([AJQKX]|number)", key):
            assert of_cards <= forms, key
        elif key.startswith("named."):
            assert of_players <= forms, key


@pytest.mark.parametrize("language", sorted(LOCALES))
def test_a_made_up_name_is_no_longer_than_a_usual_one(language):
    mood, animal = (max(LOCALES[language][f"made_up.{part}"].split(), key=len) for part in ("moods", "animals"))
    assert len(languages.text(language, "made_up.name", mood=mood, animal=animal)) <= 16
