import re
from pathlib import Path

import msgspec
import pytest

from harmonies_service.installed import BACKUPS, FEATURES
from harmonies_service.refusal import Code
from harmonies_service.settings import Settings

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        file = page.parent / (target or page.name)
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_every_variable_is_listed_with_its_default():
    page = (ROOT / "docs/configuration.md").read_text()
    listed = dict(re.findall(r"^\| `HARMONIES_(\w+)` \| `?([^ `]+)", page, re.M))
    assert listed == {
        field.name.upper(): str(field.default) or "none"
        for field in msgspec.structs.fields(Settings)
        if not field.name.endswith("_url")
    }


def test_every_error_code_is_listed():
    page = (ROOT / "docs/api.md").read_text()
    assert [code for code in Code if f"`{code}`" not in page] == []


def test_the_key_map_is_the_registry():
    rows = [
        f"| `{kind.layout}` | {kind.holds} | {'yes' if BACKUPS[kind.name] else 'no'} |"
        for kind in sorted(
            (kind for each in FEATURES for kind in each.keys), key=lambda kind: kind.name
        )
    ]
    page = (ROOT / "docs/contributing.md").read_text()
    listed = page.partition("| key | holds | exported |\n| --- | --- | --- |\n")[2].partition(
        "\n\n"
    )[0]
    assert listed.splitlines() == rows, "\n".join(["The key map should read:", *rows])
