"""No CSS, however broken, raises a Python error or takes the page down."""

import json
import random

import pytest

from hostobjects.css.block import shared_block
from hostobjects.css.properties import LONGHANDS, SHORTHANDS
from tests.console import console_of

PIECES = [
    *[
        "0",
        "1",
        "-1",
        "1.5",
        "1e99",
        "1e999",
        "1px",
        "-1px",
        "1em",
        "50%",
        "1s",
        "1deg",
        "1fr",
        "1x",
        "#fff",
        "#1",
        "red",
        "none",
        "auto",
        "normal",
        "center",
        "left",
        "top",
        "span",
        "a",
        "--a",
    ],
    *[
        "inherit",
        "initial",
        "bold",
        "inset",
        "solid",
        "cover",
        "block",
        "/",
        ",",
        "+",
        "-",
        "*",
        "!",
        ";",
        ":",
        "(",
        ")",
        "[",
        "]",
        "{",
        "}",
        "\\",
        "'",
        "url(a)",
        "'a'",
        "u+1",
        "\x00",
        "�",
        "@a",
        "/*",
    ],
    *[
        "calc(",
        "min(",
        "round(",
        "rgb(",
        "hsl(",
        "var(--a)",
        "var(--b,",
        "env(",
        "attr(",
        "scale(",
        "translate(",
        "inset(",
        "repeat(",
        "drop-shadow(",
    ],
    *[
        "linear-gradient(",
        "calc(1/0)",
        "calc(50%)",
        "calc(1px/1em)",
        "calc(nan)",
        ")",
        ")",
        ")",
        "1px",
        "1px",
        "0",
        "0",
    ],
]
RULE_PIECES = [
    *[
        "@media",
        "@supports",
        "@import",
        "@namespace",
        "@layer",
        "@page",
        "@keyframes",
        "@font-face",
        "@property",
        "@container",
        "@counter-style",
    ],
    *[
        "{",
        "{",
        "{",
        "}",
        "}",
        "}",
        ";",
        "p",
        "p",
        "&",
        ">",
        ":is(",
        ":has(",
        ":nth-child(",
        "::slotted(",
        ":host",
        "[a=",
        "|",
        "(width",
        "<",
        ">=",
        "=",
        "and",
        "not",
        "or",
        "top:0",
        "from",
    ],
    *PIECES[::3],
]


def soup(generator, pieces, most):
    return generator.choice([" ", " ", ""]).join(generator.choices(pieces, k=generator.randint(1, most)))


def run(script, data=None, markup="<style id=s></style><div id=outer><p id=p>text</p></div>"):
    return console_of(f"<!doctype html>{markup}<script>const data = {json.dumps(data)};{script}</script>")


def random_declarations(seed, count):
    generator = random.Random(seed)
    common = [
        "font",
        "font-size",
        "line-height",
        "width",
        "height",
        "margin",
        "top",
        "transform",
        "transform-origin",
        "opacity",
        "box-shadow",
    ]
    names = [*LONGHANDS, *list(SHORTHANDS) * 3, *[*common, "--a", "font-weight", "display", "scale"] * 30]
    return [[generator.choice(names), soup(generator, PIECES, generator.choice([1, 2, 5]))] for _ in range(count)]


def test_any_value_can_be_set_computed_and_measured(seed=1, count=4000):
    script = """
      for (const [name, value] of data) {
        outer.style.cssText = "position: relative; --a: 1px";
        outer.style.setProperty(name, value);
        if (outer.style.length < 3 && name != "--a") continue;
        outer.style.cssText, getComputedStyle(outer).getPropertyValue(name), getComputedStyle(p).getPropertyValue(name);
        p.getBoundingClientRect(), outer.offsetHeight, outer.innerText;
      }
      console.log("done");"""
    assert run(script, random_declarations(seed, count)) == ["done"]


def test_any_sheet_can_be_read_and_applied(seed=1, count=1500):
    generator = random.Random(seed)
    script = """
      for (const text of data) {
        s.textContent = text;
        getComputedStyle(p).top, [...s.sheet.cssRules].map((rule) => rule.cssText), matchMedia(text).matches;
        CSS.supports(text);
        for (const action of [() => p.matches(text), () => s.sheet.insertRule(text), () => new DOMMatrix(text)])
          try { action(); } catch (error) { if (!(error instanceof DOMException)) throw error; }
      }
      console.log("done");"""
    assert run(script, [soup(generator, RULE_PIECES, 9) for _ in range(count)]) == ["done"]


@pytest.mark.parametrize("text", ["margin: 1px 2px", "font: bold 1em/2 a, b", "background: url(a) 0 0/1px red"])
def test_printed_declarations_parse_to_the_same_block(text):
    block = shared_block(text, False)
    assert block.values
    assert shared_block(block.text(), False).values == block.values


def test_variables_cannot_double_without_end():
    doubling = "".join(f"--v{n + 1}: var(--v{n}) var(--v{n});" for n in range(40))
    script = (
        'const style = getComputedStyle(p); for (const n of [2, 40]) console.log(style.getPropertyValue("--v" + n))'
    )
    assert run(script, markup=f'<p id=p style="--v0: a; {doubling}">') == ["a a a a", ""]


def test_deep_nesting_is_cut_off():
    sheet = "p { top: 1px }" + "@media all {" * 2000 + "}" * 2000 + "p {" + "&& {" * 2000
    script = 'p.style.left = "calc(".repeat(2000) + "1px"; console.log(getComputedStyle(p).top, p.style.length)'
    assert run(script, markup=f"<style>{sheet}</style><p id=p>") == ["1px 0"]
