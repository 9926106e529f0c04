from tests.support.access import ANYONE, Rule

ACCESS = {
    "get_leaderboard": Rule(ANYONE),
    "list_bots": Rule(ANYONE),
}
