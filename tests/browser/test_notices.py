"""The page's side of pushes. Only the browser's own link to its maker's push service is stood in for."""

import json
from contextlib import closing

import pytest

from rig.clients import Pair
from rig.pushes import PushService
from rig.seeds import seed_with_hand
from rig.waiting import until

pytestmark = pytest.mark.notifications

# The browser has lost its subscription, and this is the next that it will get.
SUBSCRIBES_AS = """{
  const json = %s;
  let own = null;
  PushManager.prototype.getSubscription = async () => own;
  PushManager.prototype.subscribe = async () => (own = { toJSON: () => json, unsubscribe: async () => (own = null) });
}"""
DISPATCH = """async ([type, text]) => {
  const work = [];
  const event = Object.assign(new Event(type), { data: new PushEvent("push", { data: text }).data });
  dispatchEvent(Object.assign(event, { waitUntil: (task) => work.push(task) }));
  await Promise.all(work);
}"""
IGNORE_TAGS = """() => {
  const show = registration.showNotification.bind(registration);
  registration.showNotification = (title, options) => show(title, { ...options, tag: String(Math.random()) });
}"""
TITLES = "async () => (await registration.getNotifications()).map(({ title }) => title).sort()"


def visit(new_tab, player, subscription, **options):
    """A browser in which this player turned notices on some time ago. Gives its tab and its worker."""
    settings = f"localStorage['spite.settings'] = '{json.dumps({'pushed': player.id})}';"
    script = settings + SUBSCRIBES_AS % json.dumps(subscription)
    tab = new_tab(player, player.node, script=script, permissions=["notifications"], service_workers="allow", **options)
    with tab.page.expect_response("**/api/me/push"):
        tab.page.goto("/about")
    return tab, until(lambda: tab.page.evaluate("1") and tab.context.service_workers)[0]


@pytest.fixture
def service():
    with closing(PushService()) as service:
        yield service


def test_a_subscription_is_renewed_by_any_visit_and_when_the_browser_replaces_it(service, start_node, new_tab):
    node, first, second = start_node(SPITE_PUSH_SERVICES=service.origin), service.browser(), service.browser()
    pair = Pair(node, seed=seed_with_hand(""), turn_seconds=86400)
    pair.sockets[1].connection.close()
    first.server_key = second.server_key = pair.guest.get("/api/push")["key"]
    tab, worker = visit(new_tab, pair.guest, first.subscription, locale="sw")

    worker.evaluate(f"() => {SUBSCRIBES_AS % json.dumps(second.subscription)}")
    worker.evaluate(DISPATCH, ["pushsubscriptionchange", ""])
    tab.page.close()
    pair.sockets[0].move("hand:0", "side:0")
    push = second.next()
    assert (push["url"], push["lang"]) == (f"/g/{pair.id}", "sw")


def test_a_notice_goes_once_its_turn_has_been_played_elsewhere(service, start_node, new_tab):
    node = start_node(SPITE_PUSH_SERVICES=service.origin)
    pair = Pair(node, seed=seed_with_hand(""))
    second, third = (pair.host.new_game(opponent="friend", seed=seed_with_hand("")) for _ in range(2))
    for game in second, third:
        pair.guest.join(game)
    tab, worker = visit(new_tab, pair.host, service.browser().subscription)
    worker.evaluate(IGNORE_TAGS)  # as iOS does

    def push(title, game):
        worker.evaluate(DISPATCH, ["push", json.dumps({"title": title, "url": f"/g/{game}", "tag": game})])

    for title, game in ("first", pair.id), ("second", second), ("first again", pair.id):
        push(title, game)
    assert worker.evaluate(TITLES) == ["first again", "second"]
    pair.sockets[0].move("hand:0", "side:0")
    until(lambda: worker.evaluate(TITLES) == ["second"])

    tab.page.close()
    pair.host.socket(second).move("hand:0", "side:0")
    push("third", third)
    assert worker.evaluate(TITLES) == ["third"]
