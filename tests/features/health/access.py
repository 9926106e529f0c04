from tests.support.access import ANYONE, Rule

ACCESS = {
    "get_health": Rule(ANYONE),
    "get_readiness": Rule(ANYONE),
    "get_metrics": Rule(ANYONE),
}
