import emubrowser


def text_after(server, script):
    prelude = "const context = document.createElement('canvas').getContext('2d');"
    server.add("/canvas.html", f"<body><script>{prelude}{script}</script>")
    snapshot = emubrowser.render(server.url("/canvas.html"))
    assert not snapshot.report.errors
    return snapshot.text().strip()


def test_context_says_that_its_pixels_are_lost(server):
    script = """context.fillRect(0, 0, 9, 9);
        document.body.append([context.isContextLost(), ...context.getImageData(0, 0, 1, 1).data])"""
    assert text_after(server, script) == "true,0,0,0,0"


def test_path_too_long_to_keep_refuses_a_hit_test(server):
    script = """for (let i = 0; i < 30000; i++) context.lineTo(i, i);
        try { context.isPointInPath(1, 1) } catch (error) { document.body.append(error.name) }"""
    assert text_after(server, script) == "NotSupportedError"


def test_frames_slow_down_unless_they_change_the_document(server):
    script = """let count = 0;
        (function frame() {{ count++; {}; requestAnimationFrame(frame) }})();
        setTimeout(() => document.body.append(count), 2000)"""
    assert int(text_after(server, script.format("context.clearRect(0, 0, 9, 9)"))) < 15
    assert int(text_after(server, script.format("document.body.id = count"))) > 100
