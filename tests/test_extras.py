import subprocess
import sys

import pytest


@pytest.mark.parametrize(("package", "module", "extra"), [("cluster", "distributed", "dask"), ("scrapy",) * 3])
def test_a_missing_extra_says_how_to_install_it(package, module, extra):
    code = f"import sys; sys.modules[{module!r}] = None; import emubrowser.{package}"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert f"pip install 'emubrowser[{extra}]'" in result.stderr
