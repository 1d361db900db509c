"""What a search engine finds, and what the site says of itself."""

import html
import re
from xml.etree import ElementTree

import pytest

from rig.clients import Player, Visitor
from rig.rooms import Room
from spite_engine.puzzles import shipped
from spite_server.api.site.linking import Linker, in_order, read_module
from spite_server.runtime.languages import languages, text

PAGES = "", "/rules", "/tips", "/house-rules", "/about", "/privacy"


def page(node, path, **headers):
    answer = Visitor(node).request("GET", path, headers=headers)
    assert answer.status_code == 200, path
    return html.unescape(answer.text)


def test_every_address_in_the_sitemap_answers_whole_in_its_own_language(node):
    sitemap = ElementTree.fromstring(page(node, "/sitemap.xml"))
    listed = [each.text.removeprefix(node.url) for each in sitemap.iterfind(".//{*}loc")]
    assert sorted(listed) == sorted(f"/{code}{path}" for code in languages() for path in PAGES)
    heads = set()
    for address in listed:
        code, path, served = address[1:3], address[3:], page(node, address, **{"accept-language": "fr"})
        assert f'<html lang="{code}"' in served
        assert f'<link rel="canonical" href="{node.url}{address}">' in served
        alternates = dict(re.findall(r'<link rel="alternate" hreflang="(\S+)" href="(\S+)">', served))
        assert alternates == {each: f"{node.url}/{each}{path}" for each in languages()} | {
            "x-default": node.url + (path or "/")
        }
        assert "noindex" not in served
        words = " ".join(re.findall("<p>(.*?)</p>", served))
        assert len(words) > 500
        assert "{" not in words
        heads.add(
            (re.search("<title>(.+)</title>", served)[1], re.search('name="description" content="(.+)"', served)[1])
        )
    assert len(heads) == len({description for _, description in heads}) == len(listed)


def test_the_rules_in_the_html_are_the_app_s_own_words(node):
    for code in languages():
        assert text(code, "lesson.discard.text") in page(node, f"/{code}/rules")
    assert text("sw", "lesson.discard.text") in page(node, "/rules", **{"accept-language": "sw-KE"})


def test_rooms_games_and_links_stay_out_of_search_engines(node):
    room, player = Room([node]), Player(node)
    game = player.new_game()
    private = f"/r/{room.id}", f"/r/{room.id}/book", f"/g/{game}", f"/g/{game}/replay", f"/p/{next(iter(shipped()))}"
    for path in *private, "/link", "/me":
        served = page(node, path)
        assert '<meta name="robots" content="noindex">' in served
        assert "canonical" not in served
    assert f"Sitemap: {node.url}/sitemap.xml" in page(node, "/robots.txt")


def test_the_page_about_privacy_follows_this_server_s_settings(start_node, new_database):
    usual = page(start_node(redis_url=None), "/en/privacy")
    assert "The moves of finished games are kept for good" in usual
    assert "It keeps the latest 7 backups, and one from each of the latest 6 months" in usual
    assert "To reach whoever" not in usual

    node = start_node(DATABASE_URL=new_database("postgres"), SPITE_GAME_DAYS="30", SPITE_CONTACT=" club@example.org ")
    own = page(node, "/en/privacy")
    assert "deleted after 30 days" in own
    assert "makes no backups by itself" in own
    assert '<a href="mailto:club@example.org">' in own


def test_a_player_downloads_all_that_is_stored_about_them_and_no_secret(node):
    room = Room([node], ["Amani", "Baraka"])
    amani, baraka = room.members
    game = room.concede(1)
    room.score(1)
    for member, note in (amani, "My own note"), (baraka, "Another's note"):
        member.post(f"{room.path}/notes", {"text": note})
    puzzle = amani.get("/api/puzzles/next")["id"]
    amani.post(f"/api/puzzles/{puzzle}/try", {"line": []})
    amani.post("/api/reports", {"text": "My own report"})
    code, unfinished = amani.post("/api/me/recovery")["code"], amani.new_game(opponent="here", names=["Amani", "Bibi"])

    answer = amani.request("GET", "/api/me/export")
    assert "attachment" in answer.headers["content-disposition"]
    assert answer.json()["player"]["name"] == "Amani"
    for own in game, room.id, "My own note", puzzle, "My own report", unfinished, "Bibi":
        assert own in answer.text
    for other in amani.token, code, baraka.id, "Another's note", "digest", "seed":
        assert other not in answer.text
    assert Visitor(node).refusal("GET", "/api/me/export") == (401, "unauthorized")


@pytest.mark.parametrize("body", [{}, {"text": " \u200b"}, {"text": "x" * 1001}, {"text": "Rude", "game": "../x"}])
def test_a_report_needs_some_text_and_not_too_much(node, body):
    assert Player(node).refusal("POST", "/api/reports", body) == (400, "bad_request")


def test_modules_that_use_one_name_for_two_things_keep_them_apart_in_a_bundle():
    sources = {
        "a.js": b"const size = 1; export const area = () => ({ size, other: size.size });",
        "b.js": b'import { area as of } from "./a.js"; const [size] = [2]; export const both = () => of() + size;',
    }
    modules = {path: read_module(path, source) for path, source in sources.items()}
    script = Linker().link("one.js", [modules[path] for path in in_order(["b.js"], modules)], []).decode()
    assert "({ size: size$, other: size$.size })" in script
    assert "const [size$b] = [2];  const both$ = () => area$() + size$b;" in script
    with pytest.raises(SyntaxError, match="between braces"):
        read_module("c.js", b'import * as all from "./a.js";')
