from tests.support.access import ANYONE, Rule

ACCESS = {
    "get_catalog": Rule(ANYONE),
    "score_board": Rule(ANYONE, body={"board": {}}, needs_key=False),
    "score_table": Rule(ANYONE, body={"boards": [{"board": {}}]}, needs_key=False),
}
