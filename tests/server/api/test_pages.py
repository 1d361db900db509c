import html
import json
import re
import struct
from urllib.parse import urljoin

import pytest
import segno

from rig.clients import Player, Visitor


def boot_of(response):
    return json.loads(html.unescape(re.search(r'data-boot="([^"]*)"', response.text)[1]))


def test_the_page_has_a_strict_policy(node):
    policy = Visitor(node).request("GET", "/").headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_the_page_names_files_that_are_compressed_and_kept_for_ever(node):
    visitor = Visitor(node)
    paths = re.findall(r'"(/static/[^"]+\.(?:js|css))"', visitor.request("GET", "/").text)
    responses = [visitor.request("GET", path) for path in paths]

    assert len(paths) == 3
    assert not any("@import" in response.text for response in responses)
    assert all(response.is_success and "immutable" in response.headers["cache-control"] for response in responses)
    assert {response.headers["content-encoding"] for response in responses} == {"br"}
    assert visitor.request("GET", paths[0], headers={"accept-encoding": "gzip"}).text == responses[0].text


@pytest.mark.parametrize(
    "path", ["/static/older/main.js", "/static/{}/__init__.py", "/static/{}/%2e%2e/pyproject.toml"]
)
def test_no_other_file_is_served(node, path):
    build = boot_of(Visitor(node).request("GET", "/"))["build"]
    assert Visitor(node).refusal("GET", path.format(build)) == (404, "not_found")


@pytest.mark.parametrize("path", ["/g/nothing", "/g/no%20such", "/nowhere"])
def test_an_unknown_address_gets_the_page_with_a_404(node, path):
    response = Visitor(node).request("GET", path)
    assert response.status_code == 404
    assert boot_of(response)["levels"]


def test_a_strange_host_header_reaches_neither_policy_nor_page(node):
    response = Visitor(node).request("GET", "/", headers={"Host": 'x"; script-src *'})
    assert "*" not in response.headers["content-security-policy"]
    assert boot_of(response)["origin"] == "http://localhost"


def test_the_qr_code_holds_the_game_s_link(node):
    game = Player(node).new_game(opponent="friend")
    picture = Visitor(node).request("GET", f"/g/{game}/qr.svg").text
    expected = segno.make_qr(f"{node.url}/g/{game}", error="m").svg_inline()
    assert re.search(r'stroke="#000" d="[^"]+"', expected)[0] in picture


def preview_of(node, path, **headers):
    page = Visitor(node).request("GET", path, headers=headers).text
    return dict(re.findall(r'<meta property="og:(\S+)" content="([^"]*)"', page)), page


def test_an_invitation_s_preview_says_that_it_is_one_and_neither_names_the_host_nor_takes_the_seat(node):
    host = Player(node, "Amani")
    game = host.new_game(opponent="friend")
    preview, page = preview_of(node, f"/g/{game}")
    assert "invited" in preview["title"]
    assert "Amani" not in page
    assert Player(node).join(game) == 1
    assert "invited" not in preview_of(node, f"/g/{game}")[0]["title"]
    assert "daily" in preview_of(node, "/daily")[0]["title"]


@pytest.mark.parametrize(
    ("query", "accepted", "title", "page_language"),
    [
        ("?lang=sw", "", "Jiunge", "en"),
        ("?lang=sw).", "en-GB", "Jiunge", "en"),
        ("", "fil, SW-KE;q=0.9, en;q=0.8", "Jiunge", "sw"),
        ("?lang=../x", "sw", "Jiunge", "sw"),
        ("?lang=swe&lang", "*", "Join", "en"),
    ],
)
def test_a_preview_is_in_the_link_s_language_or_else_its_fetcher_s(node, query, accepted, title, page_language):
    room = Player(node).post("/api/rooms")["id"]
    preview, page = preview_of(node, f"/r/{room}{query}", **{"accept-language": accepted})
    assert preview["title"].startswith(title)
    assert f'<html lang="{page_language}"' in page


def test_the_preview_s_picture_has_a_whole_address_and_the_manifest_s_icons_are_there(node):
    preview, page = preview_of(node, "/")
    visitor = Visitor(node)
    assert preview["image"].startswith(f"{node.url}/")
    assert visitor.request("GET", preview["image"].removeprefix(node.url)).headers["content-type"] == "image/jpeg"

    manifest = re.search(r'rel="manifest" href="([^"]+)"', page)[1]
    sizes = {}
    for icon in visitor.get(manifest)["icons"]:
        picture = visitor.request("GET", urljoin(manifest, icon["src"])).content
        sizes[icon["sizes"]] = struct.unpack(">II", picture[16:24])
    assert sizes == {"192x192": (192, 192), "512x512": (512, 512)}


@pytest.mark.parametrize("stuck", [".", ")", ").", "%22", "%E2%80%9D", "%20", "/."])
def test_a_link_with_the_end_of_a_sentence_stuck_to_it_leads_to_its_page(node, stuck):
    game = Player(node).new_game()
    for path in f"/g/{game}", f"/g/{game}/replay", "/daily", "/daily/2020-01-01":
        answer = Visitor(node).request("GET", path + stuck, follow_redirects=True)
        assert (answer.status_code, answer.url.path.rstrip("/")) == (200, path)


def test_no_address_leads_to_another_site(node):
    assert Visitor(node).request("GET", "//example.org/x.").status_code == 404


def test_the_kept_page_is_the_same_for_everyone_and_only_of_this_build(node):
    player, visitor = Player(node), Visitor(node)
    cookie = {"Cookie": f"spite_token={player.token}"}
    boot = boot_of(visitor.request("GET", "/", headers=cookie))
    kept = visitor.request("GET", f"/static/{boot['build']}/kept.html", headers=cookie)
    assert boot_of(kept) == boot | {"known": False, "kept": True} != boot
    assert "set-cookie" not in kept.headers
    assert kept.headers["content-security-policy"] == visitor.request("GET", "/").headers["content-security-policy"]
    assert visitor.refusal("GET", "/static/older/kept.html") == (404, "not_found")
    assert visitor.request("GET", "/g/offline-1f").status_code == 200
