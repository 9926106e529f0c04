"""The research guide's policy, trained as written. It needs PyTorch: see `make test-learning`."""

import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.timeout(1800)
def test_the_policy_beats_easy_and_plays_over_http(shared_server, tmp_path):
    text = (ROOT / "docs/guides/research.md").read_text().partition("\n## Training a policy")[2]
    script = "".join(re.findall(r"^```python\n(.*?)^```", text, re.S | re.M))
    script = script.replace("http://127.0.0.1:8000", shared_server.url)
    python = ROOT / "build/learning/bin/python"
    output = subprocess.check_output([python, "-c", script], cwd=tmp_path, text=True)
    print(output)
    found = re.search(r"wins against easy: ([\d.]+)%\nscores: \[\d\d+, \d\d+\]\n", output)
    assert float(found[1]) > 55  # 4.5 standard deviations above even, in 2,000 games
