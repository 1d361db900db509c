"""The check that holds the page to the oldest browsers still refuses each kind of thing."""

import subprocess
from pathlib import Path

import pytest

CHECK = Path(__file__).parents[3] / "web" / "compat" / "check.js"

# A file's name, its text, and what the complaint names.
REFUSED = [
    ("await.js", "await 1;", "top_level"),
    ("for-await.js", "for await (const each of []);", "top_level"),
    ("static.js", "class A { static {} }", "initialization_blocks"),
    ("brand.js", "class A { #a; has(b) { return #a in b; } }", "private_class_fields_in"),
    ("lookbehind.js", "/(?<=a)b/;", "lookbehind"),
    ("sets.js", "/[a--b]/v;", "not ES2022"),
    ("start.js", "var f = () => 1;", "not ES5"),
    ("at.js", "[1].at(-1);", "Array.at"),
    ("any.js", "JSON.parse('[]').at(-1);", "Array.at"),
    ("union.js", "/** @param {string | number[] | undefined} a */ export const f = (a) => a?.at(0);", ".at"),
    ("tuple.js", "/** @type {const} */ ([1, 2]).findLast(Boolean);", "Array.findLast"),
    ("own.js", "Object.hasOwn({}, 'a');", "Object.hasOwn"),
    ("intl.js", "new Intl.Segmenter();", "Intl.Segmenter"),
    ("clone.js", "structuredClone({});", "structuredClone"),
    ("window.js", "window.requestIdleCallback(() => {});", "requestIdleCallback"),
    ("timeout.js", "AbortSignal.timeout(1);", "AbortSignal.timeout"),
    ("inert.js", "document.createElement('p').inert = true;", "HTMLElement.inert"),
    ("unpacked.js", "export const { inert } = document.body;", "HTMLElement.inert"),
    ("visible.js", "document.querySelector('p')?.checkVisibility();", "Element.checkVisibility"),
    ("mixin.js", "document.body.ariaLabel = 'a';", "Element.ariaLabel"),
    ("option.js", "document.body.focus({ focusVisible: true });", "focusVisible"),
    ("has.css", "a:not(:has(b)) { top: 0 }", "selectors.has"),
    ("unit.css", "a { height: calc(100dvh - 1px) }", "units_dynamic"),
    ("custom.css", "a { --tall: 100dvh }", "units_dynamic"),
    ("nesting.css", "a { & b { top: 0 } }", "nesting"),
    ("bare-nesting.css", "a { .b { top: 0 } }", "cannot be read"),
    ("nested-media.css", "a { @media print { top: 0 } }", "nesting"),
    ("container.css", "@container (min-width: 1px) { a { top: 0 } }", "at-rules.container"),
    ("range.css", "@media (width > 1px) { a { top: 0 } }", "range_syntax"),
    ("rotate.css", "a { rotate: 5deg }", "properties.rotate"),
    ("value.css", "a { overflow: clip }", "overflow.clip"),
    ("function.css", "a { color: color-mix(in srgb, red, blue) }", "color-mix"),
    ("prefix.css", "a { user-select: none }", "user-select"),
    ("no-reason.js", "// compat-ignore at:\n[1].at(0);", "Array.at"),
    ("another.js", "// compat-ignore at: guarded\nstructuredClone([1].at?.(0));", "structuredClone"),
    ("idle.js", "// compat-ignore at: guarded\n[1].pop();", "needs compat-ignore"),
]
PASSED = [
    ("modern.js", "export class A { #a = 1; async #b() { this.#a ??= await [1]?.flat(); } }"),
    ("namesake.js", "export const own = { inert: 1, at() {} }, reportError = () => own.at(own.inert); reportError();"),
    ("guarded.js", "// compat-ignore share: only where there is one\nnavigator.share?.({});"),
    ("fallback.css", "a { top: 1vh;\n/* compat-ignore viewport_percentage_units_dynamic: as above */\ntop: 1dvh }"),
    ("prefixed.css", "a { -webkit-user-select: none; user-select: none }"),
    ("harmless.css", "a { accent-color: red }"),
]


@pytest.fixture(scope="module")
def complaints(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    for name, text, *_ in REFUSED + PASSED:
        (folder / name).write_text(text)
    check = subprocess.run(["node", CHECK, "."], cwd=folder, capture_output=True, text=True, timeout=120)
    lines = check.stderr.splitlines()
    assert check.returncode == 1
    assert all((folder / line.partition(":")[0]).is_file() for line in lines), check.stderr
    return lambda name: [line.partition(" ")[2] for line in lines if line.startswith(f"{name}:")]


def test_what_an_old_browser_lacks_is_refused(complaints):
    assert [name for name, _, feature in REFUSED if not any(feature in each for each in complaints(name))] == []


def test_what_they_all_have_or_what_is_guarded_passes(complaints):
    assert [complaint for name, _ in PASSED for complaint in complaints(name)] == []
