"""rjsmin has no parser, and silently drops the spaces of a template literal that lies within another."""

import json
import subprocess
from pathlib import Path

from rjsmin import jsmin

from spite_server.api.site import Site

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


def test_every_served_script_parses_to_the_same_tree_as_its_source():
    site = Site()
    served = {path: file.body.decode() for path, file in site.files.items() if path.endswith(".js")}
    shell = site.shell("site", "en", "en", "http://localhost", False).body.decode()
    served["app/start.js"] = shell.partition("<script>")[2].partition("</script>")[0]
    sources = {path.relative_to(WEB / "spite_web").as_posix(): path for path in (WEB / "spite_web").rglob("*.js")}
    pairs = {name: [path.read_text("utf-8"), served[name]] for name, path in sources.items()}

    nested = "f(`${a ? `b  c` : ''}`);"
    assert changed(pairs | {"nested.js": [nested, jsmin(nested)]}) == ["nested.js"]
