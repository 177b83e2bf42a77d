"""What QuickJS asks of us while it links modules and looks up names."""

from hostobjects.network import Response
from tests.console import console_of


def logged(markup, **options):
    return console_of(markup, "https://localhost/", **options)


def test_a_cycle_of_modules_may_be_deeper_than_pythons_stack():
    def module(request):
        number = int(request.url.rpartition("/")[2])
        source = f"""import {{ next }} from "./{(number + 1) % 300}";
            export function last() {{ return {"next()" if number < 299 else "import.meta.url"} }}
            export {{ last as next }}"""
        return Response(request.url, headers=[("content-type", "text/javascript")], body=source.encode())

    markup = '<script type=module>import { last } from "./0"; console.log(last())</script>'
    assert logged(markup, on_request=module, timeout=120) == ["https://localhost/299"]


def test_a_symbol_is_not_the_name_of_an_element():
    script = 'console.log(window[Symbol.for("app")], Symbol("app") in window, window.app.id)'
    assert logged(f"<p id=app><script>{script}</script>") == ["undefined false app"]
