# Made from _async/me.py by `make clients`.
"""One player's account, as one of their tokens sees it."""

from collections.abc import Generator
from time import sleep
from typing import Any

from ..errors import HarmoniesError, expected, pause_after
from ..generated import models
from ..generated.api.history import list_my_history
from ..generated.api.identities import add_identity, list_identities, remove_identity
from ..generated.api.notifications import (
    create_webhook,
    delete_webhook,
    list_my_events,
    list_webhooks,
)
from ..generated.api.people import (
    create_report,
    export_me,
    follow_player,
    list_following,
    list_opponents,
    unfollow_player,
)
from ..generated.api.players import (
    block_player,
    create_code,
    delete_me,
    get_me,
    get_player,
    list_blocks,
    list_tokens,
    revoke_token,
    unblock_player,
    update_me,
)
from ..generated.types import UNSET, Unset
from .connection import WAIT_SECONDS, Connection


class Me:
    """Every call needs a player token."""

    def __init__(self, connection: Connection, token: str | None) -> None:
        self.api = connection.client(token)
        self._connection = connection

    def get(self) -> models.Profile:
        return expected(get_me.sync(client=self.api))

    def rename(self, name: str) -> models.Profile:
        return expected(update_me.sync(client=self.api, body=models.ProfileChange(name)))

    def allow_challenges(self, challengers: models.Challengers) -> models.Profile:
        body = models.ProfileChange(challenges=challengers)
        return expected(update_me.sync(client=self.api, body=body))

    def export(self) -> dict[str, Any]:
        """All that is stored about me."""
        return expected(export_me.sync(client=self.api)).to_dict()

    def delete(self) -> None:
        """Delete the account, for good."""
        player_id = (self.get()).id
        try:
            delete_me.sync_detailed(client=self.api)
        except HarmoniesError as error:
            # A retry after a lost answer gets a 401, but so does a token that was just revoked.
            if error.code != "unauthenticated" or self._exists(player_id):
                raise

    def create_code(self, kind: models.CodeKind) -> models.PlayerCode:
        """A code for `create_token` on another device."""
        return expected(create_code.sync(client=self.api, body=models.NewCode(kind)))

    def list_tokens(self) -> models.TokenList:
        return expected(list_tokens.sync(client=self.api))

    def revoke_token(self, token_id: str | None = None, *, lost: bool = False) -> None:
        """Without an id, this token itself: that signs the device out.

        If the device is `lost`, a recovery code that it made ends too.
        """
        own = next(token.id for token in (self.list_tokens()).tokens if token.current)
        try:
            revoke_token.sync_detailed(
                own if token_id is None else token_id, client=self.api, lost=lost or UNSET
            )
        except HarmoniesError as error:
            # A token that has revoked itself gets a 401 on the retry after a lost answer.
            if error.code != "unauthenticated" or token_id not in (None, own):
                raise

    def add_identity(self, id_token: str, nonce: str | None = None) -> models.IdentityInfo:
        body = models.NewIdentity(id_token, nonce)
        return expected(add_identity.sync(client=self.api, body=body))

    def list_identities(self) -> models.IdentityList:
        return expected(list_identities.sync(client=self.api))

    def remove_identity(self, identity_id: str) -> None:
        """The token must come from a sign-in with that identity in the last ten minutes."""
        remove_identity.sync_detailed(identity_id, client=self.api)

    def list_opponents(self) -> models.OpponentList:
        return expected(list_opponents.sync(client=self.api))

    def list_following(self) -> models.FollowingList:
        return expected(list_following.sync(client=self.api))

    def follow(self, player_id: str) -> None:
        follow_player.sync_detailed(player_id, client=self.api)

    def unfollow(self, player_id: str) -> None:
        unfollow_player.sync_detailed(player_id, client=self.api)

    def report(
        self,
        player_id: str,
        kind: models.ReportKind,
        *,
        game_id: str | None = None,
        text: str | None = None,
    ) -> models.Report:
        body = models.NewReport(player_id, kind, game_id, text)
        return expected(create_report.sync(client=self.api, body=body))

    def list_blocks(self) -> models.BlockList:
        return expected(list_blocks.sync(client=self.api))

    def block(self, player_id: str) -> None:
        block_player.sync_detailed(player_id, client=self.api)

    def unblock(self, player_id: str) -> None:
        unblock_player.sync_detailed(player_id, client=self.api)

    def create_webhook(self, url: str, context: str | None = None) -> models.CreatedWebhook:
        body = models.NewWebhook(url, context)
        return expected(create_webhook.sync(client=self.api, body=body))

    def list_webhooks(self) -> models.WebhookList:
        return expected(list_webhooks.sync(client=self.api))

    def delete_webhook(self, webhook_id: str) -> None:
        delete_webhook.sync_detailed(webhook_id, client=self.api)

    def history(
        self, *, cursor: str | None = None, limit: int | Unset = UNSET
    ) -> models.HistoryPage:
        return expected(list_my_history.sync(client=self.api, cursor=cursor or UNSET, limit=limit))

    def events(
        self, *, after: str | None = None, wait: float = 0, limit: int | Unset = UNSET
    ) -> models.Feed:
        """One page of the feed."""
        return expected(
            list_my_events.sync(
                client=self.api, after=after or UNSET, wait=wait or UNSET, limit=limit
            )
        )

    def feed(self, *, after: str | None = None) -> Generator[models.FeedEvent, None]:
        """Each event of all my games, once and in order, by default from the oldest.

        It waits through outages and never ends. To resume later, pass an event's `id` as `after`.
        """
        # A server that has never answered is more likely a wrong address than an outage.
        page = self.events(after=after)
        while True:
            yield from page.events
            page = self._await_events(page.cursor)

    def _await_events(self, after: str) -> models.Feed:
        failures = 0
        while True:
            try:
                return self.events(after=after, wait=WAIT_SECONDS)
            except HarmoniesError as error:
                sleep(pause_after(error, failures))
                failures += 1

    def _exists(self, player_id: str) -> bool:
        try:
            get_player.sync(player_id, client=self._connection.client(None))
        except HarmoniesError as error:
            if error.code != "not_found":
                raise
            return False
        return True
