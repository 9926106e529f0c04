"""How the store fails."""


class Unavailable(Exception):
    """Redis did not do what was asked. A write may or may not have landed."""


class Unanswered(Unavailable):
    """Redis gave no answer in time."""


class Full(Unavailable):
    """Redis has reached `maxmemory`, and wrote nothing."""


class ReadOnly(Unavailable):
    """This Redis is a replica, and wrote nothing."""


class Unconfirmed(Unavailable):
    """The master has the write, but too few replicas do."""


class Unreadable(Exception):
    """Stored data is damaged, or in a newer format than this release knows."""


class TooNew(Unreadable):
    """A later release wrote it, and can read it."""


def damaged() -> Unreadable:
    return Unreadable("The stored data is damaged; the operator can restore it from a backup.")


def too_new(what: str) -> TooNew:
    return TooNew(f"The stored data {what}; the operator must upgrade this server.")
