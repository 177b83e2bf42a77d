"""CPU time for an operation at one size and at ten times that, less the cost of an empty page.

"Chromium too" marks what grows faster than its size there as well.
Usage: python benchmarks/scaling.py [PART_OF_A_NAME ...]
"""

import sys
import time
from collections.abc import Callable

import emubrowser

MOST_RATIO = 12
FILL = "d.innerHTML = Array.from({ length: N }, (_, i) => `<p id=p${i} class='a c${i}' name=n${i}>x</p>`).join('');"
NEW = "document.createElement('p')"


def script(source: str, size: int = 2000) -> tuple[int, Callable[[int], str]]:
    return size, lambda n: f"<!doctype html><body><div id=d></div><script>const N = {n}; {source}</script>"


def repeated(markup: str, size: int = 500, start: str = "") -> tuple[int, Callable[[int], str]]:
    return size, lambda n: f"<!doctype html><body><script>0</script>{start}{markup * n}"


def each(statement: str, before: str = "", size: int = 2000) -> tuple[int, Callable[[int], str]]:
    return script(f"{before} for (let i = 0; i < N; i++) {{ {statement} }}", size)


OPERATIONS = {
    "append": each(f"d.appendChild({NEW})"),
    "prepend": each(f"d.insertBefore({NEW}, d.firstChild)"),
    "append, read childNodes.length": each(f"d.appendChild({NEW}); d.childNodes.length"),
    "append, read children[i]": each(f"d.appendChild({NEW}); d.children[i]"),
    "append, read childElementCount": each(f"d.appendChild({NEW}); d.childElementCount"),
    "insert at the middle index": each(f"d.insertBefore({NEW}, d.children[i >> 1] ?? null)"),
    "remove first": each("d.firstChild.remove()", FILL),
    "remove last": each("d.removeChild(d.lastChild)", FILL),
    "remove childNodes[0]": each("d.removeChild(d.childNodes[0])", FILL),
    "remove the last of children": each("d.children[d.children.length - 1].remove()", FILL),
    "index childNodes": each("d.childNodes[i]", FILL),
    "index children backwards": each("d.children[N - 1 - i]", FILL),
    "live by tag, drained": each("all[0].remove()", FILL + "const all = d.getElementsByTagName('p');"),
    "live by tag, drained from the end": each(
        "all[all.length - 1].remove()", FILL + "const all = d.getElementsByTagName('p');"
    ),
    "live by tag, growing": each(f"d.append({NEW}); all[all.length - 1]", "const all = d.getElementsByTagName('p');"),
    "live by tag, items edited": each(
        "all[i].innerHTML = '<b>y</b>'; all.length", FILL + "const all = d.getElementsByTagName('p');"
    ),
    "live by tag, items replaced": each(
        f"all[i].replaceWith({NEW}); all.length", FILL + "const all = d.getElementsByTagName('p');"
    ),
    "live by tag, items wrapped": each(
        "const p = all[i], b = document.createElement('b'); p.before(b); b.append(p)",
        FILL + "const all = d.getElementsByTagName('p');",
    ),
    "live of all, items edited": each("all[i].title = all.length", FILL + "const all = d.getElementsByTagName('*');"),
    "live by class, drained": each("all[0].className = ''", FILL + "const all = d.getElementsByClassName('a');"),
    "live by class, items edited": each(
        "all[i].classList.add('b'); all.length", FILL + "const all = d.getElementsByClassName('a');"
    ),
    "options": each(
        "s.options[s.length] = new Option(i)", "const s = d.appendChild(document.createElement('select'));"
    ),
    "table rows": each(
        "t.insertRow(-1).insertCell(0); t.rows.length", "const t = d.appendChild(document.createElement('table'));", 500
    ),
    "form elements": each(
        "f.append(document.createElement('input')); f.elements[i]",
        "const f = d.appendChild(document.createElement('form'));",
        500,
    ),
    "innerHTML += (Chromium too)": each("d.innerHTML += '<p>x</p>'", size=50),
    "innerHTML += in many parents": each(
        "p.innerHTML += '<b>y</b>'; p = p.nextSibling", FILL + "let p = d.firstChild;"
    ),
    "insertAdjacentHTML": each("d.insertAdjacentHTML('beforeend', '<p>x</p>')"),
    "getElementById": each("document.getElementById('p' + i)", FILL),
    "getElementById while appending": each(f"d.appendChild({NEW}).id = 'p' + i; document.getElementById('p' + i)"),
    "getElementById, one id for all": each(f"d.appendChild({NEW}).id = 'p'; document.getElementById('p')"),
    "window[id]": each("window['p' + i]", FILL),
    "querySelector('#id')": each("document.querySelector('#p' + i)", FILL),
    "querySelector, first match while appending": each(f"d.append({NEW}); document.querySelector('div p')"),
    "querySelectorAll, descendant": script(FILL + "document.querySelectorAll('body div .a')", 5000),
    "querySelectorAll, :nth-child": script(
        FILL + "document.querySelectorAll('p:nth-child(2n):nth-last-of-type(3n)')", 5000
    ),
    "querySelectorAll, siblings": script(FILL + "document.querySelectorAll('b ~ p, p + p')", 5000),
    "querySelectorAll, :has": script(FILL + "document.querySelectorAll('p:has(~ b), div:has(b) p')"),
    "matches and closest": each(
        "p.matches('.a:last-child'); p.closest('body'); p = p.nextSibling", FILL + "let p = d.firstChild;"
    ),
    "style after each append": each(f"getComputedStyle(d.appendChild({NEW})).color", size=500),
    "listeners": each("d.addEventListener('x', () => {})"),
    "inline scripts": repeated("<p>x</p><script>window.n = 1</script>"),
    "scripts that find themselves": repeated(
        "<script>var s = document.getElementsByTagName('script'); s[s.length - 1]</script>"
    ),
    "inline scripts that write": repeated("<script>document.write('<p>x</p>')</script>"),
    "document.write of elements": each("document.write('<p>x</p>')"),
    "document.write of text": each("document.write('some text ')"),
    "document.write within one tag": each("document.write('some text ')", "document.write('<p title=\"');"),
    "document.write within a script": each("document.write('0, 0, 0; ')", "document.write('<script>');"),
    "unclosed tags": repeated("<div><b>x"),
    "stray end tags": (500, lambda n: "<script>0</script>" + "<span>" * n + "</i></p></div>" * n),
    "attributes": (2000, lambda n: "<script>0</script><p " + " ".join(f"a{i}=b" for i in range(n)) + ">"),
    "misplaced table content": repeated("<b>x</b>y", 2000, "<table>"),
}


def milliseconds(browser: emubrowser.Browser, markup: str, runs: int) -> float:
    least = float("inf")
    for _ in range(runs):
        started = time.process_time()
        report = browser.render_html(markup).report
        least = min(least, (time.process_time() - started) * 1000)
        assert not (report.errors or report.limit), report.explain()
        if least > 2000:
            break
    return least


if __name__ == "__main__":
    with emubrowser.Browser(cache=False, timeout=600) as browser:
        for name, (size, page) in OPERATIONS.items():
            if any(part in name for part in sys.argv[1:] or [""]):
                empty, small = milliseconds(browser, page(1), 3), milliseconds(browser, page(size), 3)
                large = milliseconds(browser, page(10 * size), 2)
                ratio = (large - empty) / (small - empty)
                mark = "  !" if ratio > MOST_RATIO else ""
                print(f"{name:44} {size:6,} {small:7.1f} ms {large:8.1f} ms {ratio:6.1f}x{mark}", flush=True)
