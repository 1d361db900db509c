import shutil
from importlib.resources import files
from pathlib import Path

import pytest

from ops.browsers.drivers import Firefox, WebKit
from ops.browsers.person import Person
from rig.days import settle
from rig.nodes import Clock
from spite_server.runtime.clock import DAY, HOUR


@pytest.fixture
def node(tmp_path, start_node):
    """At noon, with no day's deal left to search for. It serves a copy of the page that runs faults.js first."""
    page = shutil.copytree(files("spite_web"), tmp_path / "web" / "spite_web")
    start = page / "app" / "start.js"
    start.write_text(Path(__file__).with_name("faults.js").read_text() + start.read_text())

    clock = Clock(tmp_path)
    clock.set(clock.now() // DAY * DAY + 12 * HOUR)
    node = start_node(clock=clock, PYTHONPATH=page.parent)
    for moment in clock.now(), clock.now() + DAY:
        settle(node, moment)
    return node


@pytest.fixture(params=[WebKit, Firefox])
def browser(request, tmp_path, cleanup):
    (tmp_path / "browser").mkdir()
    return request.param(cleanup, tmp_path / "browser")


@pytest.fixture
def person(browser, tmp_path):
    """An error on the page fails the test. The last screen is left in the test's folder, for when one has failed."""
    person = Person(browser)
    yield person
    (tmp_path / "screen.png").write_bytes(browser.screenshot())
    assert not (faults := person.faults()), faults
