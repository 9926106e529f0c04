import json
from pathlib import Path

CASES = Path(__file__).parents[1] / "engine" / "cases"


def cases(name):
    return [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text().splitlines()]
