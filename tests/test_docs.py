import re
from pathlib import Path

import pytest

import spite_engine

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def test_the_engine_s_example_plays_a_game(capsys):
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs/clients/engine.md").read_text(), re.DOTALL)[1]
    exec(example, {})
    assert "Result(winner=" in capsys.readouterr().out


def test_the_engine_s_whole_public_face_is_listed():
    page = (ROOT / "docs/clients/engine.md").read_text()
    assert [name for name in spite_engine.__all__ if not re.search(rf"`{name}\b", page)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text()):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings], link
