"""The examples of docs/serve.md run as written, but for their ports: curl, nc, the commands and the Java client."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLES = re.findall(r"^```sh\n(.*?)^```", (ROOT / "docs" / "serve.md").read_text("utf-8"), re.DOTALL | re.MULTILINE)
OUTPUTS = [
    "^红杉成长 +1.204",
    "^青松指数\n银杏货币\n$",
    "^红杉成长.*\n白桦债券",
    '"ok".*\nemubrowser_workers_lost',
    "^SEAFLOWER/3.8 200 OK.*Current-Title: 基金净值.*<td>红杉成长",
    "<td>红杉成长.*<td>青松指数.*<td>翠竹精选",
    r"^<\?xml.*<td>红杉成长",
    "<div>text</div>.*SEASTAR/1.0 200 OK.*正在加载.*<!DOCTYPE html>",
    "好<span>新闻.*正在加载",
    "^红杉成长\n白桦债券\n青松指数\n银杏货币\n翠竹精选\n黄杨稳健\n$",
    "captureWaitTime 2",
]


def shell(code, **environment):
    for program in re.findall(r"\b(curl|nc|java) ", code):
        if not shutil.which("javac" if program == "java" else program):
            pytest.skip(f"{program} is not installed")
    environment["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    result = subprocess.run(
        ["sh", "-ec", code], cwd=ROOT, env=os.environ | environment, capture_output=True, timeout=120
    )
    assert result.returncode == 0, result.stderr
    return result.stdout.decode()


@pytest.mark.parametrize(("code", "output"), list(zip(EXAMPLES, OUTPUTS, strict=True)), ids=range(len(OUTPUTS)))
def test_example(running, server, funds, tmp_path, code, output):
    ports = dict(zip(("4050", "6373", "8050"), running.ports.values(), strict=True))
    ports["8000"] = server.origin.rpartition(":")[2]
    code = re.sub("|".join(ports), lambda match: str(ports[match[0]]), code)
    assert re.search(output, shell(code, XDG_CONFIG_HOME=str(tmp_path)), re.DOTALL)


def test_java_client_reads_until_the_connection_closes(running, funds, tmp_path):
    client, flower, star = f"java -cp {tmp_path} Client", running.ports["seaflower"], running.ports["seastar"]
    printed = shell(
        f"javac -d {tmp_path} examples/java/Client.java\n"
        f"{client} crawl 127.0.0.1:{flower} \"//table[@id='funds']/tbody/tr[1]/td\" {funds}\n"
        f"{client} fetch 127.0.0.1:{star} /html/head/title {funds}\n"
        f"printf '好<o:p>新闻<svg><a xlink:href=b>图' | {client} parse 127.0.0.1:{star} '//body|//svg/a'"
    )
    assert printed.split() == ["红杉成长", "1.204", "基金净值", "好新闻图", "图"]
