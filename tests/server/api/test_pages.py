import html
import json
import re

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

    assert len(paths) > 3
    assert all(response.is_success and "immutable" in response.headers["cache-control"] for response in responses)
    assert any(response.headers.get("content-encoding") == "gzip" for response in responses)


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
