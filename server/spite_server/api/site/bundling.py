"""The scripts, styles and texts of each of the bundles that the page's `bundles.toml` lists."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import orjson
from rcssmin import cssmin
from rjsmin import jsmin

from ...runtime.languages import languages
from .linking import Linker, Module, in_order, read_module

_MAIN = "app/main.js"
_KEY = re.compile(r'["`]([a-z_]+(?:\.[\w.]*)?)(?:["`]|(\$\{))')
"""A string that may be a text's key; or a template, of which that is the start."""


class Bundles(NamedTuple):
    files: dict[str, bytes]
    parts: dict[str, list[str]]
    """By bundle, in their order."""


def bundle(sources: Mapping[str, bytes]) -> Bundles:
    modules = {path: read_module(path, body) for path, body in sources.items() if path.endswith(".js")}
    waiting = sorted({_MAIN}.union(*(module.parts for module in modules.values())))
    made, linker, linked, worded = Bundles({}, {}), Linker(), set[str](), set[str]()
    for name, listed in tomllib.loads(sources["bundles.toml"].decode()).items():
        made.parts[name] = parts = [part for part in waiting if part.startswith(tuple(listed["parts"]))]
        waiting = [part for part in waiting if part not in parts]
        own = [modules[path] for path in in_order(parts, modules) if path not in linked]
        linked.update(module.path for module in own)
        made.files[f"bundles/{name}.js"] = jsmin(linker.link(f"{name}.js", own, map(modules.__getitem__, parts)))
        made.files[f"bundles/{name}.css"] = cssmin(b"".join(sources[path] for path in listed["styles"]))
        keys = [key for key in _keys_named_by(own) if key not in worded]
        worded.update(keys)
        for code, texts in languages().items():
            made.files[f"bundles/{name}.{code}.json"] = orjson.dumps({key: texts[key] for key in keys})
    return made


def _keys_named_by(modules: Iterable[Module]) -> list[str]:
    """A text comes with the first code that could show it, and one that only the server says does not come."""
    found = [key for module in modules for text in module.texts if (key := _KEY.match(text))]
    whole, starts = {key[1] for key in found}, tuple(key[1] for key in found if key[2])
    plain = {key: key.removeprefix("numbers.") for key in languages()["en"]}
    return [key for key, name in plain.items() if name in whole or name.startswith(starts)]
