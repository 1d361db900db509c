"""Nothing is lost or leaked unless the host has said that it may be."""

import pytest

from rig.clients import Player, Visitor, measured
from rig.nodes import spite
from rig.waiting import until
from spite_server.hosting.settings import Settings


@pytest.mark.parametrize(
    ("setting", "value", "mend"),
    [("maxmemory-policy", "volatile-lru", "maxmemory-policy noeviction"), ("appendonly", "no", "appendonly yes")],
)
def test_a_redis_that_could_lose_games_is_refused_even_where_config_is_blocked(start_node, setting, value, mend):
    node = start_node()
    with node.redis() as redis:
        redis.config_set(setting, value)
        redis.execute_command("ACL", "SETUSER", "tenant", "on", ">word", "~*", "&*", "+@all", "-config")
    url = node.redis_url.replace("://", "://tenant:word@")
    (line,) = node.spite("serve", REDIS_URL=url).stderr.splitlines()
    assert (mend in line, "SPITE_REDIS_DURABLE=off" in line) == (True, True)
    assert Player(start_node(url, SPITE_REDIS_DURABLE=" Off")).new_game()


def test_a_changed_policy_and_evictions_are_logged_and_measured(start_node):
    node = start_node()
    assert (measured(node)["spite_store_durable"], measured(node)["spite_store_evicted_keys_total"]) == (1, 0)
    with node.redis() as redis:
        redis.config_set("maxmemory-policy", "volatile-lru")
        until(lambda: "set maxmemory-policy noeviction" in node.output)
        redis.set("filler", "x" * 500_000, ex=600)
        redis.config_set("maxmemory", redis.info("memory")["used_memory"] - 100_000)
        until(lambda: "Redis has evicted" in node.output)
    assert measured(node)["spite_store_durable"] == 0 < measured(node)["spite_store_evicted_keys_total"]


def test_the_metrics_are_for_this_machine_and_for_whoever_has_the_token(start_node):
    visitor = Visitor(start_node(SPITE_METRICS_TOKEN="sesame"))

    def status(**headers):
        return visitor.request(
            "GET", "/metrics", headers={name.replace("_", "-"): value for name, value in headers.items()}
        ).status_code

    assert status() == status(x_forwarded_for="203.0.113.9", authorization="Bearer sesame") == 200
    for header in "x_forwarded_for", "x_forwarded_proto", "forwarded", "x_real_ip", "via", "cf_connecting_ip":
        assert status(**{header: "127.0.0.1"}) == 404
    assert status(host="cards.example.org") == status(via="proxy", authorization="Bearer guess") == 404


def test_under_sentinel_a_replica_is_awaited_and_a_certificate_is_verified_everywhere(monkeypatch):
    for name, value in {
        "REDIS_URL": "rediss://cards",
        "SPITE_SENTINELS": "a:1",
        "DYNO": "web.1",
        "DATABASE_URL": "postgres://a/b",
    }.items():
        monkeypatch.setenv(name, value)
    address = Settings.from_environment().redis_at("rediss://cards")
    assert (address.replicas, address.verify_tls) == (1, True)


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"DYNO": "web.1"}, "Set REDIS_URL and DATABASE_URL"),
        ({"REDIS_URL": "redis://127.0.0.1:1"}, "DATABASE_URL is needed too"),
        ({"DYNO": "web.1", "REDIS_URL": "redis://127.0.0.1:1", "DATABASE_URL": "sqlite:///scores"}, "Use PostgreSQL"),
        ({"DATABASE_URL": "sqlite:///:memory:"}, "DATABASE_URL is not valid: write sqlite:///PATH"),
        ({"DATABASE_URL": "mysql://a:hunter2@b/c"}, "DATABASE_URL is not valid"),
        ({"DATABASE_URL": "postgres://a:hunter2@127.0.0.1:1/c"}, "Cannot use the database at 127.0.0.1/c"),
    ],
)
def test_scores_are_never_kept_where_they_would_be_lost(tmp_path, variables, cause):
    (line,) = spite("serve", PORT=0, SPITE_DATA_DIR=tmp_path, **variables).stderr.splitlines()
    assert (cause in line, "hunter2" in line) == (True, False)
