"""How long each hostile page lasts at the default limits, one after another in one process capped at 1 GB.

Usage: python -m benchmarks.hostile [NAME ...]
"""

import sys

from tests.hostile import pages
from tests.hostile.capped import CappedProcess
from tests.net.loopback import Site

urls = pages.serve(Site())
with CappedProcess() as process:
    for name in sys.argv[1:] or urls:
        result = process.render(urls[name])
        is_right = result["limit"] in pages.CASES[name].limits and "so far" in result["start"] and not result["stuck"]
        verdict = "" if is_right and result["next"] == "next page" else f"  WRONG: {result}"
        times = f"{result.get('seconds', 0):5.1f} s {result.get('cpu', 0):5.1f} s of CPU"
        print(f"{name:24} {times}  {result['limit'] or 'settled'}{verdict}", flush=True)
