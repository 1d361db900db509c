"""The check of the page's layers refuses each kind of wrong import."""

import json
import shutil
import subprocess
from pathlib import Path

WEB = Path(__file__).parents[3] / "web"

# A file, a line that is added to it, and the rule that it breaks.
WRONG = [
    ("ui/dom.js", 'import "../table/sound.js";', "ui-imports-only-from-below"),
    ("connection/time.js", 'import("../table/fit.js");', "connection-imports-only-from-below"),
    ("screens/rules/rules.js", 'lazy("screens/home/house.js");', "no-screen-imports-another"),
    ("screens/game/hint.js", 'import "./game.js";', "no-cycles"),
    ("stray.js", 'import "./ui/dom.js";', "every-module-is-in-a-layer"),
    ("app/main.js", 'lazy("screens/gone.js");', "every-import-is-found"),
]


def test_each_wrong_import_is_refused(tmp_path):
    for folder in "spite_web", "layers":
        shutil.copytree(WEB / folder, tmp_path / folder)
    for name, line, _ in WRONG:
        with (tmp_path / "spite_web" / name).open("a") as file:
            file.write(line)

    command = WEB / "node_modules/.bin/depcruise", "--config", "layers/rules.cjs", "--output-type", "json", "spite_web"
    report = json.loads(subprocess.check_output(command, cwd=tmp_path, timeout=120))
    assert {each["rule"]["name"] for each in report["summary"]["violations"]} >= {rule for *_, rule in WRONG}
