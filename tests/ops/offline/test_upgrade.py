"""A site on HTTPS is upgraded from the last release, while a game is in play on a phone."""

import socket
import subprocess
from base64 import b64encode
from contextlib import suppress
from hashlib import sha256

import pytest
import trustme
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from playwright.sync_api import expect

from browser.offline import forget_fetched_files, keep, own_moves, play, visit
from browser.tabs import HOME_NETWORK, Tab
from ops.servers import program
from rig import chromium
from rig.nodes import environment
from rig.releases import install
from rig.waiting import free_port, until

pytestmark = pytest.mark.timeout(600)

CADDYFILE = """{
  admin off
  auto_https off
}
https://%s {
  bind 127.0.0.1
  tls site.pem site.pem
  reverse_proxy 127.0.0.1:%d
}"""
BUILD = "() => JSON.parse(document.documentElement.dataset.boot).build"
NEW_WORKER_WAITS = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  return Boolean((await registration.update()).waiting);
}"""


@pytest.fixture
def site_certificate():
    return trustme.CA().issue_cert(HOME_NETWORK)


@pytest.fixture
def trusting_browser(browser, site_certificate):
    """A service worker needs a certificate that is trusted, and not one whose errors are ignored."""
    key = x509.load_pem_x509_certificate(site_certificate.cert_chain_pems[0].bytes()).public_key()
    digest = b64encode(sha256(key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)).digest()).decode()
    options = [
        f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1",
        "--no-proxy-server",
        f"--ignore-certificate-errors-spki-list={digest}",
    ]
    with browser.browser_type.launch(executable_path=chromium.find(), channel="chromium", args=options) as trusting:
        yield trusting


def start_caddy(folder, certificate, node):
    """Gives its process and its address, which is no loopback name, so only HTTPS makes it a secure context."""
    port = free_port()
    certificate.private_key_and_cert_chain_pem.write_to_path(folder / "site.pem")
    (folder / "Caddyfile").write_text(CADDYFILE % (f"{HOME_NETWORK}:{port}", node.port))
    variables = environment(XDG_DATA_HOME=folder, XDG_CONFIG_HOME=folder)
    caddy = subprocess.Popen([program("caddy"), "run"], cwd=folder, env=variables, stderr=subprocess.DEVNULL)

    def listens():
        assert caddy.poll() is None
        with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
            return True

    until(listens)
    return caddy, f"https://{HOME_NETWORK}:{port}"


def test_a_game_on_the_device_goes_on_under_the_new_build_with_no_connection(
    start_node, trusting_browser, site_certificate, tmp_path, cleanup
):
    old, moves = start_node(python=install("a56d783").python), own_moves()
    caddy, url = start_caddy(tmp_path, site_certificate, old)
    cleanup.enter_context(caddy)
    cleanup.callback(caddy.kill)
    tab = visit(lambda player, **options: Tab(trusting_browser, old, player, **options), base_url=url)
    old_build = tab.page.evaluate(BUILD)
    old.stop()
    forget_fetched_files(tab)
    tab.page.reload()
    tab.button("computer, on this device").click()
    play(tab, moves[:2])

    new = start_node()
    new.stop()
    new.port = old.port
    new.start()
    play(tab, moves[2:4])  # the open page is still the old build's
    shown = tab.shown()
    tab.page.reload()
    tab.await_turn()
    new_build = tab.page.evaluate(BUILD)
    assert (tab.shown(), new_build != old_build) == (shown, True)
    keep(tab)
    until(lambda: tab.page.evaluate(NEW_WORKER_WAITS))

    caddy.kill()
    forget_fetched_files(tab)
    tab.page.goto("/")
    expect(tab.find("h1")).to_have_text("No connection")
    tab.find(".games a").click()
    play(tab, moves[4:5])

    game_id, faults = tab.game_id, tab.faults
    tab.page.close()
    new_worker = tab.context.service_workers[-1]
    until(lambda: new_worker.evaluate("() => registration.active.state === 'activated' && !registration.waiting"))
    tab = Tab(trusting_browser, new, beside=tab).open(game_id)
    play(tab, moves[5:])
    expect(tab.find(".outcome h2")).to_have_text("You won!")
    assert (tab.page.evaluate(BUILD), faults + tab.faults) == (new_build, [])
