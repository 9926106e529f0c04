"""Uses every call about players, follows a feed, or checks the signatures of posts."""

import asyncio
import json
import sys
from collections.abc import Callable

import harmonies_client as h


def refused(call: Callable[[], object]) -> str:
    try:
        call()
    except h.HarmoniesError as error:
        return error.code
    raise AssertionError("It was not refused.")


def live(url: str, receiver: str) -> dict[str, str]:
    anyone = h.Harmonies(url)
    made, rival = anyone.create_player("Ada"), anyone.create_player("Bo", bot=True)
    ada, bo = h.Harmonies(url, token=made.token), h.Harmonies(url, token=rival.token)
    assert ada.me.rename("Ada L.").name == ada.me.get().name == "Ada L."
    assert anyone.get_player(rival.id).bot and not anyone.get_player(made.id).bot

    def device() -> h.Harmonies:
        code = ada.me.create_code("link").code
        return h.Harmonies(url, token=anyone.create_token(code, "Tablet").token)

    tablet, other = device(), device()
    tokens = ada.me.list_tokens().tokens
    assert [token.label for token in tokens] == [None, "Tablet", "Tablet"]
    ada.me.revoke_token(tokens[1].id)
    other.me.revoke_token()
    assert len(ada.me.list_tokens().tokens) == 1
    assert refused(tablet.me.delete) == refused(lambda: next(other.me.feed())) == "unauthenticated"

    challenge = h.NewGame([h.PlayerSeat(), h.OpenSeat(player_id=rival.id)], visibility="public")
    bo.me.block(made.id)
    assert [player.id for player in bo.me.list_blocks().blocks] == [made.id]
    assert refused(lambda: ada.create_game(challenge)) == "forbidden"
    bo.me.unblock(made.id)
    bo.table(ada.create_game(challenge).game.id).leave()
    assert next(ada.me.feed()).type_ == "declined"

    waiting = ada.create_game(
        h.NewGame([h.PlayerSeat(), h.OpenSeat(), h.OpenSeat()], side="B", visibility="public")
    )
    assert [game.id for game in anyone.list_games(side="B", players=3, rated=False).games] == [
        waiting.game.id
    ]
    anyone.table(anyone.join_game(waiting.game.id)).leave()
    filled = ada.table(waiting.game.id).fill_seat(2, h.BotSeat(level="easy"))
    assert [seat.kind for seat in filled.seats] == ["player", "open", "bot"]
    assert [game.id for game in ada.list_my_games(status="waiting", sort="updated").games] == [
        filled.id
    ]

    ada.me.delete_webhook(ada.me.create_webhook(receiver).id)
    assert ada.me.list_webhooks().webhooks == []
    hook = bo.me.create_webhook(receiver, "a push token")
    table = bo.table(bo.join_game(ada.create_game(challenge).game.id))
    table.resign()
    last = next(event for event in bo.me.feed() if event.type_ == "game_finished")
    assert bo.me.events(after=last.id).events == [] and len(bo.me.events(limit=1).events) == 1
    assert [game.id for game in bo.me.history(limit=1).games] == [table.id]
    assert [game.id for game in anyone.list_history(made.id).games] == [table.id]
    while not (records := anyone.list_records().records):
        pass
    assert ada.create_game(records[0]).game.seats[1].resigned
    ada.me.delete()
    assert refused(lambda: anyone.get_player(made.id)) == "not_found"
    return {"secret": hook.secret, "player_id": rival.id}


def moderate(url: str, key: str, first: str, second: str) -> str:
    """`first` and `second` are ID tokens of two newcomers."""
    anyone, kim = h.Harmonies(url), h.Harmonies(url, token=key).admin
    assert "sign_in" in anyone.get_server().features
    made, rival = anyone.sign_in(first, name="Ada"), anyone.create_player("Bo")
    ada, bo = h.Harmonies(url, token=made.token), h.Harmonies(url, token=rival.token)
    kim.remove_identity(rival.id, bo.me.add_identity(second).id, "Stolen.")
    ada.me.remove_identity(ada.me.list_identities().identities[0].id)
    assert ada.me.export()["identities"] == kim.export_player(rival.id)["identities"] == []

    challenge = h.NewGame([h.PlayerSeat(), h.OpenSeat(player_id=rival.id)], visibility="private")
    bo.me.allow_challenges("following")
    assert refused(lambda: ada.create_game(challenge)) == "forbidden"
    bo.me.follow(made.id)
    assert [player.id for player in bo.me.list_following().players] == [made.id]
    table = ada.table(bo.join_game(ada.create_game(challenge).game.id).game.id)
    bo.me.unfollow(made.id)
    shown = next(table.stream(legal_moves=True))
    assert isinstance(shown, h.Game) and shown.legal_moves
    assert ada.list_my_games(role="host").games[0].id == kim.list_games(made.id).games[0].id
    table.resign()
    next(event for event in bo.me.feed() if event.type_ == "game_finished")
    assert bo.me.list_opponents().opponents[0].games == len(kim.list_history(made.id).games) == 1
    assert anyone.get_leaderboard(around="bot-easy", limit=1).players[0].id == "bot-easy"

    report = bo.me.report(made.id, "stalling", game_id=table.id, text="Slow.")
    assert report.id in [each.id for each in kim.list_reports().reports]
    assert kim.close_report(report.id, "Seen.").status == "closed"
    kim.annul_game(kim.get_game(table.id).id, "Thrown.")
    assert anyone.create_token(kim.create_code(made.id, "Lost.").code).id == made.id
    assert kim.update_player(made.id, "Slow.", banned=True).banned
    assert refused(ada.me.get) == "banned" and kim.find_players(made.id).players[0].banned
    kim.delete_player(kim.get_player(made.id).id, "Asked.")
    assert kim.get_log(limit=1).entries[0].action == "delete_player"
    return made.id


def compete(url: str) -> str:
    anyone = h.Harmonies(url)
    made = [anyone.create_player(name) for name in ("Ada", "Bo", "Cy")]
    ada, bo, cy = (h.Harmonies(url, token=player.token) for player in made)
    wish = h.NewCompetition("Cup", "swiss", visibility="unlisted", turn_seconds=600)
    cup = ada.contest(created := ada.create_competition(wish))
    for client in (ada, bo, cy):
        client.contest(cup.id).join(created.invite)
    cup.enter_bot("easy")
    cup.remove("bot-easy")
    cy.contest(cup.id).leave()
    assert cup.start().players == 2
    for event in anyone.contest(cup.id).feed():
        if event.type_.startswith("round_"):  # The network renames "started".
            (game,) = cup.games(round=1).games
            assert cup.decide(game.game_id or "", made[1].id).decided_by == "organizer"
    assert cup.standings(around=made[1].id).standings[0].name == "Bo"
    assert all(event.type_ != "finished" for event in cup.feed(after=event.id))
    assert [each.id for each in bo.list_competitions(mine=True).competitions] == [cup.id]

    wish = h.NewCompetition("Deal", "same_deal", closes_at=anyone.get_daily().closes_at)
    deal = ada.contest(ada.create_competition(wish))
    assert deal.play().id == deal.play().get().id
    assert deal.id in [each.id for each in anyone.list_competitions(status="running").competitions]
    deal.cancel()
    assert [event.type_ for event in deal.feed()][-1] == deal.get().status == "cancelled"
    assert anyone.get_daily(anyone.get_server().time[:10]).format_ == "same_deal"
    return cup.id


async def follow(url: str, token: str, after: str) -> None:
    async with h.AsyncHarmonies(url, token=token, retries=0) as client:
        async for event in client.me.feed(after=after):
            print(event.id, flush=True)


def verify(secret: str, body: str, headers: dict[str, str]) -> object:
    try:
        return h.verify_webhook(secret, body.encode(), headers).to_dict()
    except h.HarmoniesError as error:
        return error.code


mode, *given = sys.argv[1:]
if mode == "live":
    print(json.dumps(live(*given)))
elif mode == "compete":
    print(json.dumps(compete(*given)))
elif mode == "moderate":
    print(json.dumps(moderate(*given)))
elif mode == "follow":
    asyncio.run(follow(*given))
else:
    print(json.dumps([verify(*post) for post in json.loads(given[0])]))
