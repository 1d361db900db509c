"""The files in deploy/, and the Procfile. No Docker engine is needed: their commands are run directly."""

import json
import re
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect

from browser.tabs import Tab, launch
from ops.servers import program
from rig.clients import Player, Visitor
from rig.nodes import SPITE, environment
from rig.seeds import seed_with_hand
from rig.waiting import free_port, until

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy"
TO_SHELL = ["sh", "-c"]


def run(command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def plays_a_game(node):
    player = Player(node)
    return player.socket(player.new_game(rules={"payoff": 5})).play_out()


@pytest.mark.timeout(600)
def test_the_dockerfile_s_commands_make_a_server_that_works_on_its_python(start_node, tmp_path):
    steps = re.findall(r"^([A-Z]+) (.*)", (DEPLOY / "Dockerfile").read_text(), re.MULTILINE)
    (version,) = {re.match(r"python:([\d.]+)", rest)[1] for verb, rest in steps if verb == "FROM"}
    pythons = Path(program("python", f"python{version}")).parent
    for verb, rest in steps:
        here = re.sub(r" (/src|/opt)", rf" {tmp_path}\1", rest)
        if verb == "COPY" and "--from" not in rest:
            *sources, target = here.split()
            Path(target).mkdir(parents=True, exist_ok=True)
            for source in (ROOT / name for name in sources):
                shutil.copytree(source, target, dirs_exist_ok=True) if source.is_dir() else shutil.copy(source, target)
        elif verb == "RUN":
            run([*TO_SHELL, here], env=environment(PATH=f"{pythons}:/usr/bin:/bin", PYTHONPATH=""))
    shutil.rmtree(tmp_path / "src")
    last = dict(steps)

    variables = {"PATH": f"{tmp_path}/opt/spite/bin:/usr/bin:/bin", "PYTHONPATH": ""}
    node = start_node(command=[*TO_SHELL, f"exec {shlex.join(json.loads(last['CMD']))}"], **variables)
    assert plays_a_game(node)
    assert Path(node.family()[0].exe()).name == f"python{version}"
    health_check = json.loads(last["HEALTHCHECK"].partition("CMD")[2])
    run(health_check, env=environment(PORT=node.port, no_proxy="127.0.0.1", **variables))
    assert not last["USER"].startswith(("0", "root"))


def test_the_compose_file_is_valid_and_its_store_and_nodes_work(start_node, start_server, new_database, tmp_path):
    command = [program("docker-compose"), "-f", DEPLOY / "compose.yaml", "config", "--format", "json"]
    config = json.loads(subprocess.check_output(command))
    services = config["services"]
    assert config["networks"]["default"]["enable_ipv6"]
    options = services["store"]["command"][1:]
    store = start_server("appendonly no", *(f"{a[2:]} {b}" for a, b in zip(options[::2], options[1::2], strict=True)))
    assert store.call("CONFIG", "GET", "appendfsync") == ["appendfsync", "always"]

    names = [address.partition(":")[0] for address in services["proxy"]["environment"]["NODES"].split()]
    assert len(names) == 2
    assert all(services[name]["ulimits"]["nofile"] > 10_000 for name in [*names, "proxy"])
    here = {
        "REDIS_URL": store.url(),
        "DATABASE_URL": new_database("postgres"),
        "SPITE_BACKUP_DIR": tmp_path / "backups",
    }
    for name in names:
        assert services[name]["environment"]["DATABASE_URL"].startswith("postgres://spite@database/")
        assert set(services[name]["depends_on"]) == {"store", "database"}
        node = start_node(store.url(), **services[name]["environment"] | here)
        assert plays_a_game(node)
        assert "warning" not in node.output
    until(lambda: list((tmp_path / "backups").glob("*.sqlite")))


def test_the_caddyfile_is_valid_with_only_the_variables_that_compose_sets():
    variables = environment(SITE="cards.example.org", NODES="node-a:8000 node-b:8000")
    config = subprocess.check_output([program("caddy"), "adapt", "--config", DEPLOY / "Caddyfile"], env=variables)
    assert [server["listen"] for server in json.loads(config)["apps"]["http"]["servers"].values()] == [[":443"]]


def test_the_one_server_guide_s_caddyfile_needs_no_variable(tmp_path):
    guide = (ROOT / "docs/hosting/README.md").read_text()
    (edit,) = re.findall(r"^(sed .* deploy/Caddyfile) \|", guide, re.MULTILINE)
    (tmp_path / "Caddyfile").write_text(run([*TO_SHELL, edit], cwd=ROOT))
    config = subprocess.check_output([program("caddy"), "adapt"], cwd=tmp_path, env=environment(), text=True)
    assert '"host":["cards.example.org"]' in config
    assert '"dial":"127.0.0.1:8000"' in config


def test_the_systemd_unit_is_valid_and_its_command_works(start_node, tmp_path):
    unit = (DEPLOY / "spite.service").read_text().replace("/opt/spite/bin/spite", SPITE)
    (tmp_path / "spite.service").write_text(unit)
    assert re.search(r"\[Unit\][^[]*\nStartLimitIntervalSec=0\n", unit)
    assert "spite.service" not in run(["systemd-analyze", "verify", tmp_path / "spite.service"])

    node = start_node(
        redis_url=None, command=[*TO_SHELL, "exec " + re.search("^ExecStart=(.*)", unit, re.MULTILINE)[1]]
    )
    assert plays_a_game(node)
    node.process.terminate()  # the main process alone, as KillMode=mixed has it
    assert node.process.wait(30) == 0


@pytest.mark.timeout(600)
def test_the_procfile_on_a_heroku_style_host(
    start_node, start_server, start_relay, certificate, new_database, tmp_path
):
    run([sys.executable, "-m", "venv", tmp_path / "slug"])
    install = [tmp_path / "slug/bin/pip", "install", "--no-compile", "-r", "requirements.txt"]
    run(install, cwd=ROOT, env=environment(PYTHONPATH=""))
    dyno = {
        "command": [*TO_SHELL, (ROOT / "Procfile").read_text().replace("web:", "exec")],
        "PATH": f"{tmp_path}/slug/bin:{Path(program('valkey-server')).parent}:/usr/bin:/bin",
        "PYTHONPATH": "",
        "DYNO": "web.1",
        "DATABASE_URL": new_database("postgres"),
    }
    self_signed = start_server(password="hunter2", certificate=certificate).url(trusting=False)
    with pytest.raises(AssertionError, match="SPITE_REDIS_VERIFY_TLS=off"):
        start_node(self_signed, **dyno)
    node = start_node(self_signed, SPITE_REDIS_VERIFY_TLS="off", WEB_CONCURRENCY=2, SPITE_RATE_LIMITS=None, **dyno)
    router = start_relay(node.port, idle_limit=55)
    outside = SimpleNamespace(url=f"http://127.0.0.1:{router.port}")
    assert plays_a_game(outside)
    assert sum("spawn_main" in " ".join(child.cmdline()) for child in node.family()[0].children()) == 2
    assert (
        "; Secure"
        in Visitor(outside)
        .request("POST", "/api/players", headers={"X-Forwarded-Proto": "https"})
        .headers["set-cookie"]
    )

    host = Player(outside)
    game, others = host.new_game(opponent="friend"), set(router.links)
    idle = host.connect(f"/ws/games/{game}", ping_interval=None)
    assert [json.loads(idle.recv(30))["type"] for _ in range(2)] == ["snapshot", "presence"]
    (link,) = router.links - others
    until(lambda before=link.answered: link.answered > before, patience=55)  # the server's own ping, in time
    idle.send('{"type": "ping"}')
    assert json.loads(idle.recv(30))["type"] == "pong"


@pytest.fixture
def site(start_node, start_server, cleanup, tmp_path):
    """Two nodes behind Caddy, with the Caddyfile as it is."""
    redis = start_server()
    nodes = [start_node(redis.url(), SPITE_PROXIES=1, SPITE_RATE_LIMITS=None, SPITE_LIMITS_TIMES=0.1) for _ in range(2)]
    url = f"https://localhost:{free_port()}"
    variables = {"SITE": url, "NODES": " ".join(f"127.0.0.1:{node.port}" for node in nodes)}
    variables |= {"GLOBAL_OPTIONS": f"default_bind 127.0.0.1\nhttp_port {free_port()}"}
    variables |= {"XDG_DATA_HOME": tmp_path, "XDG_CONFIG_HOME": tmp_path}
    variables |= {"CADDY_ADMIN": f"127.0.0.1:{free_port()}"}
    log = cleanup.enter_context((tmp_path / "caddy.log").open("w"))
    caddy = cleanup.enter_context(
        subprocess.Popen(
            [program("caddy"), "run", "--config", DEPLOY / "Caddyfile"], env=environment(**variables), stderr=log
        )
    )
    cleanup.callback(caddy.kill)
    client = cleanup.enter_context(httpx.Client(base_url=url, verify=False, trust_env=False, timeout=30))

    def up():
        assert caddy.poll() is None, (tmp_path / "caddy.log").read_text()
        with suppress(httpx.TransportError):
            return client.get("/readyz").is_success

    until(up)
    reload = partial(run, [program("caddy"), "reload", "--force"], cwd=DEPLOY, env=environment(**variables))
    return SimpleNamespace(url=url, nodes=nodes, redis=redis, client=client, reload=reload)


def test_a_browser_game_through_the_proxy_outlasts_a_rolling_restart_a_reload_and_a_redis_outage(site):
    with launch() as browser:
        player = Player(site.nodes[0])
        game = player.new_game(level="easy", seed=seed_with_hand("", payoff=5), rules={"payoff": 5})
        tab = Tab(browser, site, player, ignore_https_errors=True).open(game)
        for node in site.nodes:
            node.stop(signal.SIGTERM)
            node.start()
        site.reload()
        socket = player.socket(game)
        tab.play(socket)

        socket.my_turn()
        tab.await_turn()
        site.redis.kill()
        tab.move("hand:0", "side:0")
        expect(tab.text("Reconnecting")).to_be_visible()
        site.redis.start()
        socket.reach(socket.v + 1)

        while socket.my_turn():
            tab.play(socket)
        expect(tab.find(".outcome")).to_be_visible()
        assert tab.faults == []


def test_the_proxy_hides_the_metrics_and_no_address_can_be_forged_through_it(site):
    assert site.client.get("/metrics").status_code == 404
    assert "; Secure" in site.client.post("/api/players").headers["set-cookie"]
    forged = (site.client.post("/api/players", headers={"X-Forwarded-For": f"203.0.113.{n}"}) for n in range(500))
    assert 429 in (response.status_code for response in forged)
