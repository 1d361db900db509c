"""The one way to draw, on a page of the test's own."""

from playwright.sync_api import expect

PAGE = """async () => {
  const [{ el }, { foreign, memo, patch }] = await Promise.all(["ui/dom.js", "ui/render.js"].map(moduleOf));
  const root = document.body.appendChild(el("div", { id: "own", style: { position: "fixed", top: "0" } }));
  const table = el("p", "self-drawn", "my own");
  const state = (window.state = { warned: false, rows: ["a", "b", "c"], on: false, log: 1, built: 0, mounted: 0 });
  const row = (key) => el("li", { key }, el("input", { type: "text", id: key, value: key }));
  window.draw = (changes) => {
    const { warned, rows, on, log } = Object.assign(state, changes);
    patch(
      root,
      warned && el("div", "", "Something has come above"),
      el(
        "div",
        { id: "long", style: { height: "40px", overflow: "auto", "--rows": String(rows.length) } },
        el("p", { style: { height: "400px" }, onmount: () => state.mounted++ }, `\\u2068${rows[0]}\\u2069 leads`),
      ),
      el("details", {}, el("summary", {}, "More"), `${rows.length} rows`),
      el("ul", {}, rows.map(row)),
      el("input", { type: "checkbox", checked: on, onchange: () => (state.heard = rows.join("")) }),
      memo([log], () => el("output", {}, `built ${++state.built}`)),
      foreign(table),
    );
  };
  draw();
  table.append(" and more");
  window.fade = root.querySelector("details").animate({ opacity: [1, 0.9] }, 1e6);
}"""


def test_focus_typing_scroll_and_all_else_that_the_reader_did_survive_a_redraw(new_tab):
    tab = new_tab()
    page = tab.page
    page.goto("/about")
    tab.find("h1").wait_for()
    page.evaluate(PAGE)
    tab.find("summary").click()
    tab.find("#long").evaluate("list => list.scrollTop = 120")
    tab.find("#c").fill("half a word")
    tab.find("#c").evaluate("field => field.setSelectionRange(5, 6)")

    for rows in "cab", "xbac", "acy":
        page.evaluate("rows => draw({ warned: !state.warned, rows })", list(rows))
        assert tab.find("li input").evaluate_all("fields => fields.map(({ id }) => id).join('')") == rows
    page.keyboard.type("the")
    expect(tab.find("#c")).to_have_value("half the word")
    assert tab.find("#long").evaluate("list => list.scrollTop") == 120
    expect(tab.find("#long bdi")).to_have_text("a")
    expect(tab.find("#own details")).to_have_attribute("open", "")
    assert page.evaluate("document.querySelector('#own details').getAnimations()[0] === fade")
    expect(tab.find(".self-drawn")).to_have_text("my own and more")
    assert page.evaluate("[state.built, state.mounted]") == [1, 1]

    # The newest listener hears of a tick, and the state has the last word on it.
    tab.find("[type=checkbox]").check()
    page.evaluate("draw({ log: 2, rows: ['a'] })")
    expect(tab.find("[type=checkbox]")).not_to_be_checked()
    expect(tab.find("output")).to_have_text("built 2")
    expect(tab.find("#long")).to_have_css("--rows", "1")
    assert page.evaluate("state.heard") == "acy"
