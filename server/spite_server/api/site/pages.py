"""The HTML of an address. A public page is whole without any script, and every other is the shell alone."""

import json
from base64 import b64encode
from functools import cache, lru_cache, partial
from hashlib import sha256
from typing import Literal, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from spite_engine import Rules

from ...node import NodeSettings
from ...runtime.languages import languages, text
from .boot import constants, keeping
from .files import File, build

Preview = Literal["site", "daily", "invitation", "game", "room", "puzzle"]
"""What a chat app shows for a link."""

ARTICLES = "tips", "house-rules", "about", "privacy"
"""Each is the sections `topic.NAME.…` of the locales."""
PUBLIC = "", "rules", *ARTICLES
"""The pages that search engines may list, by their paths."""


class Asked(NamedTuple):
    origin: str
    language: str
    public: str | None = None
    preview: Preview = "site"
    sharers_language: str = ""
    """That of the preview, where it is not the reader's."""
    known: bool = False
    """Whether the browser has a player."""
    kept: bool = False
    """Whether it is for the browser to keep, and to open with no connection."""


class Site:
    def __init__(self, settings: NodeSettings) -> None:
        self.build, self.files, self._bundles, self._script, self._style = build()
        self.script_hash, self.style_hash = (
            b64encode(sha256(inline.encode()).digest()).decode() for inline in (self._script, self._style)
        )
        """What lets those two run under the content security policy."""
        self._host = {"contact": settings.contact, "keeping": keeping(settings)}
        self.page = lru_cache(100)(self._render)

    def sitemap(self, origin: str) -> str:
        template = _templates().get_template("sitemap.xml")
        return template.render(origin=origin, pages=PUBLIC, languages=languages(), address=address)

    def _render(self, asked: Asked) -> File:
        public = asked.public
        boot = {"build": self.build, "origin": asked.origin, "known": asked.known, "kept": asked.kept}
        # Someone who is known has lists on their home, which would push its buttons aside.
        is_bare = public is None or (asked.known and not public)
        name = "shell" if is_bare else "article" if public in ARTICLES else public or "home"
        page = _templates().get_template(f"{name}.html")
        html = page.render(
            **asked._asdict(),
            **self._host,
            boot=json.dumps({**boot, **constants(), **self._host, "bundles": self._bundles}, separators=(",", ":")),
            static=f"/static/{self.build}",
            script=self._script,
            style=self._style,
            languages=languages(),
            pages=PUBLIC,
            address=address,
            rules=Rules(),
            t=partial(text, asked.language),
            shared=partial(text, asked.sharers_language or asked.language),
        )
        return File("page.html", html.encode())


def address(language: str, public: str) -> str:
    """Without a language, it is in the reader's own."""
    return "/" + "/".join(filter(None, (language, public)))


@cache
def _templates() -> Environment:
    loader = PackageLoader("spite_web", "pages")
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
