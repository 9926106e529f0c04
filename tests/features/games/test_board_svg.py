from xml.etree import ElementTree

from tests.support.api import PLAYER, problem
from tests.support.cases import cases

SVG = "{http://www.w3.org/2000/svg}"


def test_the_picture_names_every_cell_stack_and_cube(api):
    case = cases("playthroughs")[2]
    table = api.create(PLAYER, side=case["side"], deal=case["deal"], moves=case["moves"])
    answer, seat = table.get("/seats/0/board.svg"), table.view()["seats"][0]
    assert answer.headers["content-type"] == "image/svg+xml"
    cells = {
        group.findtext(f"{SVG}title").partition(":")[0]: group
        for group in ElementTree.fromstring(answer.content).findall(f"{SVG}g[{SVG}polygon]")
    }
    assert len(cells) == 25 and seat["cubes"]
    signs = {}
    for cell, group in cells.items():
        stack = seat["board"].get(cell, [])
        texts = [text.text.lower().replace(" ", "_") for text in group.iter(f"{SVG}text")]
        assert texts == [t for t in (cell, stack and str(len(stack)), seat["cubes"].get(cell)) if t]
        signs |= zip(stack, (path.get("d") for path in group.iter(f"{SVG}path")), strict=True)
    assert len(set(signs.values())) == len(signs) == 6


def test_a_name_stays_text(api):
    recorded = PLAYER | {"name": "</title><script>&\x00\x1b\uffff"}
    table = api.create(recorded, deal=cases("playthroughs")[2]["deal"])
    picture = ElementTree.fromstring(table.get("/seats/0/board.svg").content)
    assert "</title><script>&" in picture.findtext(f"{SVG}title")
    assert not list(picture.iter(f"{SVG}script"))
    for seat in ("1", "-1", "00", "x"):
        problem(table.get(f"/seats/{seat}/board.svg"), 404, "not_found")
