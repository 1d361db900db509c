"""rjsmin has no parser, and silently drops the spaces of a template literal that lies within another."""

import json
import subprocess
from pathlib import Path

from rjsmin import jsmin

from spite_server.api.site import bundling, files

WEB = Path(__file__).parents[3] / "web"

CHANGED = """
import { json } from "node:stream/consumers";
import { parse } from "acorn";
const tree = (text) =>
  JSON.stringify(parse(text, { ecmaVersion: 2022, sourceType: "module" }), (key, value) =>
    key === "start" || key === "end" ? undefined : value);
const pairs = Object.entries(await json(process.stdin));
const changed = pairs.filter(([, [source, served]]) => tree(source) !== tree(served));
console.log(JSON.stringify(changed.map(([path]) => path)));
"""


def changed(pairs):
    command = ["node", "--input-type=module", "--eval", CHANGED]
    return json.loads(subprocess.check_output(command, cwd=WEB, input=json.dumps(pairs), text=True, timeout=60))


def test_every_served_script_parses_to_the_same_tree_as_before_it_was_minified(monkeypatch):
    pairs = {}

    def minify(source):
        pairs[f"script {len(pairs)}"] = [source.decode(), jsmin(source).decode()]
        return jsmin(source)

    for module in bundling, files:
        monkeypatch.setattr(module, "jsmin", minify)
    build = files.build.__wrapped__()
    served = {build.script, *(file.body.decode() for path, file in build.files.items() if path.endswith(".js"))}
    assert served == {minified for _, minified in pairs.values()}

    nested = "f(`${a ? `b  c` : ''}`);"
    assert changed(pairs | {"nested.js": [nested, jsmin(nested)]}) == ["nested.js"]
