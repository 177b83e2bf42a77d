import emubrowser

WRITER = """<body><script>
const opening = indexedDB.open("notes");
opening.onupgradeneeded = () => opening.result.createObjectStore("all").put({text: "kept"}, 1);
opening.onsuccess = () => { %s };
</script>"""
READER = """<body><script>
const opening = indexedDB.open("notes", 2);
opening.onupgradeneeded = ({oldVersion}) => {
  if (!oldVersion) return document.body.append("empty");
  opening.transaction.objectStore("all").get(1).onsuccess = ({target}) => document.body.append(target.result.text);
};
</script>"""


def text_after_writing(server, then):
    server.add("/writer.html", server.fill_placeholders((WRITER % then).encode()))
    server.add("/reader.html", READER)
    return emubrowser.render(server.url("/writer.html")).text().strip()


def test_database_outlives_a_navigation_that_closes_its_connection(server):
    assert text_after_writing(server, "location = 'reader.html'") == "kept"


def test_another_origin_does_not_see_it(server):
    assert text_after_writing(server, "location = '{{other_origin}}/reader.html'") == "empty"


def test_another_page_does_not_see_it(server):
    text_after_writing(server, "")
    assert emubrowser.render(server.url("/reader.html")).text().strip() == "empty"
