"""Lines that only the exports of release 1.0 have."""

from harmonies_service.backups.kinds import Copy, Line


class _Player(Line, frozen=True, tag="player"):
    profile: bytes

    def upgraded(self) -> Copy:
        return Copy(f"{{{self.id[:1]}}}:player:{self.id}", "string", -1, [self.profile])


class _Receipt(Line, frozen=True, tag="receipt"):
    shard: str
    expires_at: int
    sealed: bytes

    def upgraded(self) -> Copy:
        return Copy(f"{{{self.shard}}}:receipt:{self.id}", "string", self.expires_at, [self.sealed])


LINES = (_Player, _Receipt)
