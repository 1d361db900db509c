import itertools
import os
from contextlib import ExitStack, closing

import pytest
from hypothesis import HealthCheck, settings

import spite_server.node  # noqa: F401  # declares every table
from rig import clients
from rig.databases import KINDS, Postgres
from rig.nodes import Clock, Node
from spite_server.database.schema import metadata
from spite_server.hosting.private_redis import private_redis
from spite_server.runtime.clock import DAY, HOUR, wall_clock

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

_days_ahead = itertools.count(10, 50)


def pytest_addoption(parser):
    parser.addoption("--database", choices=KINDS, default="sqlite", help="What nodes keep all that lasts in")


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases"):
        metafunc.parametrize("own_database_url", KINDS, indirect=True)


def pytest_collection_modifyitems(items):
    """The longest tests start first, or the run would end with one of them alone on a core."""
    items.sort(key=lambda item: not item.get_closest_marker("timeout"))


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Many tests wait for a server's timers, and would leave their core idle."""
    return os.cpu_count() + 1


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report


@pytest.fixture(autouse=True)
def _close_sockets():
    with clients.opened:
        yield


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    """Found, or installed, by the same code as the server's private one."""
    with private_redis(tmp_path_factory.mktemp("redis")) as url:
        yield url


@pytest.fixture(scope="session")
def postgres():
    with closing(Postgres().start()) as server:
        yield server


@pytest.fixture(scope="session")
def new_database(request, tmp_path_factory):
    """Gives the URL of an empty one. By default it is of the kind that `--database` names."""

    def new(kind=None):
        if (kind or request.config.getoption("database")) == "postgres":
            return request.getfixturevalue("postgres").new_database()
        return f"sqlite:///{tmp_path_factory.mktemp('database')}/spite.sqlite"

    return new


@pytest.fixture(scope="session")
def database_url(new_database):
    return new_database()


@pytest.fixture(scope="session")
def node(tmp_path_factory, redis_url, database_url):
    with closing(Node(tmp_path_factory.mktemp("node"), redis_url, DATABASE_URL=database_url)) as node:
        yield node.start()


@pytest.fixture(scope="session")
def other_node(tmp_path_factory, redis_url, database_url):
    """A second node on the same stores."""
    with closing(Node(tmp_path_factory.mktemp("other-node"), redis_url, DATABASE_URL=database_url)) as node:
        yield node.start()


@pytest.fixture
def own_redis_url(tmp_path):
    with private_redis(tmp_path / "redis") as url:
        yield url


@pytest.fixture
def own_database_url(request, new_database):
    """A test that is marked `both_databases` runs once with each kind."""
    return new_database(getattr(request, "param", None))


@pytest.fixture
def start_node(tmp_path, own_redis_url, own_database_url):
    """Starts nodes that share stores of this test's own. Pass `redis_url=None` for one that keeps them itself."""
    numbers = itertools.count()
    with ExitStack() as stack:

        def start(redis_url=own_redis_url, **options):
            options = {"DATABASE_URL": redis_url and own_database_url} | options
            node = Node(tmp_path / f"node-{next(numbers)}", redis_url, **options)
            stack.callback(node.close)
            return node.start()

        yield start


@pytest.fixture(scope="session")
def _shifted(tmp_path_factory, new_database):
    folder = tmp_path_factory.mktemp("shifted")
    clock, database_url = Clock(folder), new_database()
    with private_redis(folder / "redis") as url, ExitStack() as stack:
        nodes = [Node(folder / name, url, clock=clock, DATABASE_URL=database_url) for name in "ab"]
        for node in nodes:
            stack.callback(node.close)
            node.start()
        yield clock, nodes


@pytest.fixture
def clock(_shifted):
    """The clock of `timed_nodes`. Each test starts at noon, UTC, on a day of its own, and on empty stores."""
    clock, nodes = _shifted
    with nodes[0].redis() as redis, nodes[0].database() as db:
        redis.flushall()
        for table in reversed(metadata.sorted_tables):
            db.execute(table.delete().where(table.name != "settings"))
    clock.set((wall_clock() // DAY + next(_days_ahead)) * DAY + 12 * HOUR)
    return clock


@pytest.fixture
def timed_nodes(_shifted, clock):
    """Two nodes on one Redis."""
    return _shifted[1]


@pytest.fixture
def timed_node(timed_nodes):
    return timed_nodes[0]
