"""What must hold on every screen, in every language."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from browser.faults import AUDIT, STRAYS, faults_at
from browser.tabs import DESKTOP, PHONE, PHONE_WIDE, TABLET
from browser.tour import Tour
from spite_server.runtime.languages import languages

pytestmark = [pytest.mark.slow, pytest.mark.timeout(1200)]

SMALL_TABLET = 768, 1024
SIZES = [PHONE, PHONE_WIDE, DESKTOP]

# The browser's text size, the screens' sizes and the fonts. The walk goes on in the last.
USUAL_LOOKS = [(100, [PHONE], ["wide"])]
LOOKS = {
    "en": [(200, [DESKTOP, PHONE], ["narrow"]), (100, SIZES, ["wide"])],
    "sw": [(100, SIZES, ["wide"]), (100, [SMALL_TABLET, PHONE], ["condensed"]), (200, [TABLET, PHONE], ["narrow"])],
}


@pytest.mark.parametrize("language", sorted(languages(), key=lambda language: language not in LOOKS))
def test_every_screen_is_accessible_and_its_text_is_whole(language, timed_node, clock, new_tab):
    """axe takes as long as the walk, so it looks only at English and at the language with the longest labels."""
    audited = language in LOOKS
    tab = new_tab(node=timed_node, locale=language, script=Axe().axe_script if audited else None)
    found = []
    for screen in Tour(tab, clock, language):
        faults = []
        for percent, sizes, fonts in LOOKS.get(language, USUAL_LOOKS):
            tab.size_text(percent)
            faults += [f"{percent}%, {fault}" for fault in faults_at(tab, sizes, fonts) + tab.page.evaluate(STRAYS)]
        found += [f"{screen}: {fault}" for fault in faults + (tab.page.evaluate(AUDIT) if audited else [])]
    assert not found, "\n".join(found)
