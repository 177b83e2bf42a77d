import gzip

import emubrowser
from hostobjects.files import blob
from hostobjects.streams import compression


def outcome(script):
    page = f"""<p></p><script>
    const show = (text) => document.querySelector("p").append(text);
    (async () => {{ {script} }})().then(show, (error) => show(`${{error.name}}: ${{error.message}}`));
    </script>"""
    return emubrowser.render_html(page).xpath("string(//p)")


def test_decompression_is_bounded(monkeypatch):
    monkeypatch.setattr(compression, "MAX_BYTES", 2**20)
    script = f"""const bomb = new Blob([new Uint8Array({list(gzip.compress(bytes(2**21)))})]);
    return new Response(bomb.stream().pipeThrough(new DecompressionStream("gzip"))).blob();"""
    assert outcome(script) == "TypeError: the data is larger than 1 MB once decompressed"


def test_blobs_cannot_double_without_end(monkeypatch):
    monkeypatch.setattr(blob, "MAX_BYTES", 2**20)
    script = "for (let blob = new Blob(['a']); ; ) blob = new Blob([blob, blob]);"
    assert outcome(script) == "RangeError: a blob or body cannot hold more than 1 MB"


def test_a_long_queue_is_piped_and_read_without_recursion():
    script = """const stream = new ReadableStream({ start(controller) {
      for (let i = 0; i < 1500; i++) controller.enqueue(new Uint8Array(1));
      controller.close();
    } });
    return (await new Response(stream.tee()[0].pipeThrough(new TransformStream())).blob()).size;"""
    assert outcome(script) == "1500"
