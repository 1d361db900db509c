"""Nobody listens here: the sounds are counted, or rendered and measured."""

from playwright.sync_api import expect

from browser.tabs import DESKTOP
from rig.waiting import until

# `tone` is how closely a sound repeats itself at any pitch from 100 to 1,000 Hz: 1 for a note, and little for paper.
MEASURE = """async (name) => {
  const { playCardSound } = await moduleOf("table/card-sounds.js");
  const RATE = 22050;
  const audio = new OfflineAudioContext(1, 2 * RATE, RATE);
  playCardSound(audio, name, 0, 5);
  const wave = (await audio.startRendering()).getChannelData(0);
  const heard = wave.slice(0, wave.findLastIndex((sample) => Math.abs(sample) > 0.001));
  const echo = (lag) => heard.reduce((sum, sample, i) => sum + sample * (heard[i + lag] ?? 0), 0);
  return {
    peak: heard.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0),
    seconds: heard.length / RATE,
    tone: Math.max(...Array.from({ length: 199 }, (_, i) => echo(22 + i))) / echo(0),
  };
}"""


def test_a_play_makes_a_sound_unless_sound_is_off(dealt, new_tab):
    pair = dealt("AA")
    count_notes = "window.notes = 0; AudioBufferSourceNode.prototype.start = () => notes++"
    tab = new_tab(pair.host, size=DESKTOP, script=count_notes).open(pair.id)

    def sounds():
        tab.tap("hand:0", "centre:0")
        tab.await_turn()
        tab.button("Undo").click()
        expect(tab.slot("centre:0")).to_contain_text("Next A")
        return tab.page.evaluate("() => { const heard = notes; notes = 0; return heard }")

    until(sounds)  # the browser's audio takes a moment to start
    tab.button("Sound").click()
    assert not sounds()


def test_each_sound_of_cards_is_a_short_and_quiet_noise(new_tab):
    tab = new_tab()
    tab.page.goto("/about")
    for name in "play", "discard", "payoff", "draw", "recycle":
        sound = tab.page.evaluate(MEASURE, name)
        assert 0.02 < sound["peak"] < 0.6, name
        assert 0.1 < sound["seconds"] < 1, name
        assert sound["tone"] < 0.7, name
