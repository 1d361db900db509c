"""The public pages as they read with no script, and the ways to reach whoever runs the site."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from browser.faults import AUDIT, FAULTS, STRAYS
from rig.rooms import Room
from spite_server.reports.store import open_reports
from spite_server.runtime.languages import languages, text


def test_with_scripts_off_the_rules_are_found_from_home_in_every_language(new_tab):
    tab = new_tab(java_script_enabled=False)
    for code in languages():
        tab.page.goto(f"/{code}", wait_until="load")
        expect(tab.page.get_by_role("button")).to_have_count(0)
        tab.link(text(code, "rules.title")).first.click()
        expect(tab.text(text(code, "lesson.discard.text"))).to_be_visible()
    tab.link("Deutsch").click()
    expect(tab.find("h1")).to_have_text(text("de", "rules.title"))


@pytest.mark.slow
@pytest.mark.parametrize("code", languages())
def test_axe_finds_nothing_on_the_pages_as_the_server_sends_them(code, new_tab):
    """axe needs scripts, so the page's own are taken out."""
    tab = new_tab(script=Axe().axe_script, bypass_csp=True)

    def without_scripts(route):
        served = route.fetch().text().replace("<script>", '<script type="off">').replace('type="module"', 'type="off"')
        route.fulfill(body=served, content_type="text/html")

    tab.page.route(f"**/{code}**", without_scripts)
    for path in "", "/rules", "/tips", "/house-rules", "/about", "/privacy":
        tab.page.goto(f"/{code}{path}", wait_until="load")
        assert (path, tab.page.evaluate(FAULTS) + tab.page.evaluate(STRAYS) + tab.page.evaluate(AUDIT)) == (path, [])


def test_a_page_s_own_language_holds_once_the_script_runs_and_its_words_stay_the_same(new_tab):
    tab = new_tab()
    tab.page.goto("/fr/privacy")
    expect(tab.find("h1")).to_have_text("Vie privée")
    drawn = tab.find("section").all_text_contents()
    still = new_tab(java_script_enabled=False)
    still.page.goto("/fr/privacy", wait_until="load")
    assert still.find("section").all_text_contents() == drawn != []


def test_a_member_reports_a_room_and_downloads_their_data(start_node, new_tab):
    node = start_node(SPITE_CONTACT="club@example.org")
    room = Room([node])
    tab = new_tab(room.host, node=node).enter(room)
    tab.choose("Menu", "Report a problem", "Send")
    expect(tab.text("First write what happened")).to_be_visible()
    expect(tab.link("club@example.org")).to_have_attribute("href", "mailto:club@example.org")
    tab.page.get_by_label("What happened?").fill("A <b>rude</b> note")
    tab.choose("Send")
    expect(tab.text("Your report has been sent")).to_be_visible()
    with node.database() as db:
        assert [(each.text, each.room) for each in open_reports(db)] == [("A <b>rude</b> note", room.id)]

    tab.go("/me")
    with tab.page.expect_download() as saved:
        tab.keep_safe().link("Download my data").click()
    assert json.loads(saved.value.path().read_text())["player"]["name"] == "Amani"


def test_the_address_follows_the_language_that_the_reader_has_chosen(new_tab):
    tab = new_tab()
    tab.page.goto("/de/rules")
    tab.choose("Deutsch", "Français")
    expect(tab.page).to_have_url("/fr/rules")
    tab.page.goto("/es/tips")
    expect(tab.page).to_have_url("/fr/tips")


def test_a_report_s_text_outlasts_its_sheet_and_says_when_it_is_full(new_tab):
    tab = new_tab()
    tab.page.goto("/privacy")
    tab.choose("Report a problem")
    tab.find("textarea").fill("x" * 1000)
    expect(tab.text("A report has room for 1,000 characters")).to_be_visible()
    tab.choose("Close", "Report a problem")
    expect(tab.find("textarea")).to_have_value("x" * 1000)
