import emubrowser


def report_of(*scripts):
    markup = "<body>\n" + "\n".join(f"<script>{script}</script>" for script in scripts)
    return emubrowser.render_html(markup, "https://localhost/page").report


def test_each_error_has_its_file_and_line():
    errors = report_of("\nnull.x", "throw 'text'", "(", "Promise.reject(new Error('lost'))").errors
    assert [(error.message.split(":")[0], error.url, error.line) for error in errors] == [
        ("TypeError", "https://localhost/page", 3),
        ("text", "https://localhost/page", 4),
        ("SyntaxError", "https://localhost/page", 5),
        ("Error", "https://localhost/page", 6),
    ]


def test_missing_browser_apis_are_named_and_the_pages_own_names_are_not():
    scripts = (
        "typeof WebAssembly; window.myApp",
        "'gpu' in navigator",
        "document.body.requestPointerLock()",
        "jQuery()",
    )
    assert report_of(*scripts).missing_apis == ["WebAssembly", "Navigator.gpu", "Element.requestPointerLock"]


def test_console_output_is_formatted():
    messages = report_of("console.warn('%s of %d%c', 'one', 2, 'color: red', { a: [1, 'b'] })").console
    assert [str(message) for message in messages] == ['warn: one of 2 {a: [1, "b"]}']


def test_the_first_fault_names_the_missing_api():
    fault = report_of("document.body.requestPointerLock()").first_fault()
    assert fault.endswith("having asked for Element.requestPointerLock, which emubrowser lacks")


def test_a_missing_export_names_its_importer(server):
    server.add("/links/exporter.js", "export const present = 1", "text/javascript")
    importer = server.add("/links/importer.js", "import { absent } from './exporter.js'", "text/javascript")
    page = server.add("/links/page.html", "<script type=module>import './importer.js'</script>")
    (error,) = emubrowser.render(page).report.errors
    assert "'absent'" in error.message
    assert error.message.endswith(f"imported by {importer}")


def test_an_error_in_an_inline_module_has_its_line_in_the_document():
    module = "<script type=module>\nnull.x</script>"
    errors = emubrowser.render_html(f"<body>\n{module}\n\n{module}", "https://localhost/page").report.errors
    assert [error.line for error in errors] == [3, 6]
