"""One player's account, as one of their tokens sees it."""

from collections.abc import AsyncGenerator
from typing import Any

from anyio import sleep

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
from .connection import WAIT_SECONDS, AsyncConnection


class AsyncMe:
    """Every call needs a player token."""

    def __init__(self, connection: AsyncConnection, token: str | None) -> None:
        self.api = connection.client(token)
        self._connection = connection

    async def get(self) -> models.Profile:
        return expected(await get_me.asyncio(client=self.api))

    async def rename(self, name: str) -> models.Profile:
        return expected(await update_me.asyncio(client=self.api, body=models.ProfileChange(name)))

    async def allow_challenges(self, challengers: models.Challengers) -> models.Profile:
        body = models.ProfileChange(challenges=challengers)
        return expected(await update_me.asyncio(client=self.api, body=body))

    async def export(self) -> dict[str, Any]:
        """All that is stored about me."""
        return expected(await export_me.asyncio(client=self.api)).to_dict()

    async def delete(self) -> None:
        """Delete the account, for good."""
        player_id = (await self.get()).id
        try:
            await delete_me.asyncio_detailed(client=self.api)
        except HarmoniesError as error:
            # A retry after a lost answer gets a 401, but so does a token that was just revoked.
            if error.code != "unauthenticated" or await self._exists(player_id):
                raise

    async def create_code(self, kind: models.CodeKind) -> models.PlayerCode:
        """A code for `create_token` on another device."""
        return expected(await create_code.asyncio(client=self.api, body=models.NewCode(kind)))

    async def list_tokens(self) -> models.TokenList:
        return expected(await list_tokens.asyncio(client=self.api))

    async def revoke_token(self, token_id: str | None = None, *, lost: bool = False) -> None:
        """Without an id, this token itself: that signs the device out.

        If the device is `lost`, a recovery code that it made ends too.
        """
        own = next(token.id for token in (await self.list_tokens()).tokens if token.current)
        try:
            await revoke_token.asyncio_detailed(
                own if token_id is None else token_id, client=self.api, lost=lost or UNSET
            )
        except HarmoniesError as error:
            # A token that has revoked itself gets a 401 on the retry after a lost answer.
            if error.code != "unauthenticated" or token_id not in (None, own):
                raise

    async def add_identity(self, id_token: str, nonce: str | None = None) -> models.IdentityInfo:
        body = models.NewIdentity(id_token, nonce)
        return expected(await add_identity.asyncio(client=self.api, body=body))

    async def list_identities(self) -> models.IdentityList:
        return expected(await list_identities.asyncio(client=self.api))

    async def remove_identity(self, identity_id: str) -> None:
        """The token must come from a sign-in with that identity in the last ten minutes."""
        await remove_identity.asyncio_detailed(identity_id, client=self.api)

    async def list_opponents(self) -> models.OpponentList:
        return expected(await list_opponents.asyncio(client=self.api))

    async def list_following(self) -> models.FollowingList:
        return expected(await list_following.asyncio(client=self.api))

    async def follow(self, player_id: str) -> None:
        await follow_player.asyncio_detailed(player_id, client=self.api)

    async def unfollow(self, player_id: str) -> None:
        await unfollow_player.asyncio_detailed(player_id, client=self.api)

    async def report(
        self,
        player_id: str,
        kind: models.ReportKind,
        *,
        game_id: str | None = None,
        text: str | None = None,
    ) -> models.Report:
        body = models.NewReport(player_id, kind, game_id, text)
        return expected(await create_report.asyncio(client=self.api, body=body))

    async def list_blocks(self) -> models.BlockList:
        return expected(await list_blocks.asyncio(client=self.api))

    async def block(self, player_id: str) -> None:
        await block_player.asyncio_detailed(player_id, client=self.api)

    async def unblock(self, player_id: str) -> None:
        await unblock_player.asyncio_detailed(player_id, client=self.api)

    async def create_webhook(self, url: str, context: str | None = None) -> models.CreatedWebhook:
        body = models.NewWebhook(url, context)
        return expected(await create_webhook.asyncio(client=self.api, body=body))

    async def list_webhooks(self) -> models.WebhookList:
        return expected(await list_webhooks.asyncio(client=self.api))

    async def delete_webhook(self, webhook_id: str) -> None:
        await delete_webhook.asyncio_detailed(webhook_id, client=self.api)

    async def history(
        self, *, cursor: str | None = None, limit: int | Unset = UNSET
    ) -> models.HistoryPage:
        return expected(
            await list_my_history.asyncio(client=self.api, cursor=cursor or UNSET, limit=limit)
        )

    async def events(
        self, *, after: str | None = None, wait: float = 0, limit: int | Unset = UNSET
    ) -> models.Feed:
        """One page of the feed."""
        return expected(
            await list_my_events.asyncio(
                client=self.api, after=after or UNSET, wait=wait or UNSET, limit=limit
            )
        )

    async def feed(self, *, after: str | None = None) -> AsyncGenerator[models.FeedEvent, None]:
        """Each event of all my games, once and in order, by default from the oldest.

        It waits through outages and never ends. To resume later, pass an event's `id` as `after`.
        """
        # A server that has never answered is more likely a wrong address than an outage.
        page = await self.events(after=after)
        while True:
            for event in page.events:
                yield event
            page = await self._await_events(page.cursor)

    async def _await_events(self, after: str) -> models.Feed:
        failures = 0
        while True:
            try:
                return await self.events(after=after, wait=WAIT_SECONDS)
            except HarmoniesError as error:
                await sleep(pause_after(error, failures))
                failures += 1

    async def _exists(self, player_id: str) -> bool:
        try:
            await get_player.asyncio(player_id, client=self._connection.client(None))
        except HarmoniesError as error:
            if error.code != "not_found":
                raise
            return False
        return True
