"""`render` takes steps in the order of its flags, and turns pages."""

import subprocess
import sys

import pytest

from emubrowser.cli.commands import run_command

COUNTER = """<p id=n>1</p><button onclick="n.textContent = Math.min(+n.textContent + 1, %d)">Next</button>"""


@pytest.fixture
def render(capsys, server):
    def render(markup, *arguments):
        status = run_command(["render", server.add("/page", markup), "--xpath", "//p/text()", *map(str, arguments)])
        return status, *capsys.readouterr()

    return render


def test_steps_are_taken_in_order(render):
    markup = (
        "<input name=q><button id=go onclick=\"out.append(document.querySelector('input').value)\"></button><p id=out>"
    )
    steps = (
        "--fill",
        "[name=q]=a=b",
        "--click",
        "#go",
        "--exec",
        "out.append('|')",
        "--fill",
        "//input=c",
        "--click",
        "#go",
    )
    assert render(markup, *steps) == (0, "a=b|c\n", "")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--click", "#none"], 1, "nothing matches #none"),
        (["--fill", "#q"], 2, "the step fill takes TARGET=TEXT"),
        (["--next", "a["], 2, "not a CSS selector"),
        (["--next", "a", "--max-pages", "0"], 2, "1 or more"),
    ],
)
def test_a_bad_step_is_one_line_and_nothing_is_printed(render, arguments, status, message):
    result = render("<p>text", *arguments)
    assert result[:2] == (status, "")
    assert message in result[2]
    assert result[2].count("\n") == 1


def test_each_new_page_is_printed_after_the_steps(render, tmp_path):
    assert render(COUNTER % 4, "--next", "button", "--click", "button") == (0, "2\n3\n4\n", "")
    assert render(COUNTER % 4, "--next", "auto", "--max-pages", 2, "-o", tmp_path / "out") == (0, "", "")
    assert (tmp_path / "out").read_text() == "1\n2\n"


def test_the_default_limit_on_pages_is_not_passed_over_in_silence(render):
    status, out, err = render(COUNTER % 500, "--next", "button")
    assert (status, out.count("\n")) == (3, 100)
    assert "--max-pages" in err


def test_a_render_without_steps_imports_no_actions():
    code = "import sys, emubrowser; emubrowser.render_html('<script>1</script>'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {name.rpartition(".")[2] for name in modules if name.startswith("emubrowser.driving.")} == {"steps", "tab"}
