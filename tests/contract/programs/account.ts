// Uses every call about players, follows a feed, or checks the signatures of posts.

import { Harmonies, HarmoniesError, type NewGame } from "harmonies-client";
import { verifyWebhook } from "harmonies-client/webhooks";

declare const process: { argv: string[] };
const [mode, first = "", second = "", third = "", fourth = ""] = process.argv.slice(2);

function check(fact: unknown): asserts fact {
  if (!fact) throw new Error("This is not so.");
}

async function refused(call: Promise<unknown>): Promise<string> {
  const error: unknown = await call.catch((error: unknown) => error);
  check(error instanceof HarmoniesError);
  return error.code;
}

const ids = (list: { id: string }[]) => list.map(({ id }) => id).join();

async function live(url: string, receiver: string) {
  const anyone = new Harmonies(url);
  const made = await anyone.createPlayer("Ada");
  const rival = await anyone.createPlayer({ name: "Bo", bot: true });
  const ada = new Harmonies(url, { token: made.token });
  const bo = new Harmonies(url, { token: rival.token });
  check((await ada.me.rename("Ada L.")).name === "Ada L.");
  check((await anyone.getPlayer(rival.id)).bot && !(await ada.me.get()).bot);

  async function device() {
    const { code } = await ada.me.createCode("link");
    const { token } = await anyone.createToken({ code, label: "Tablet" });
    return new Harmonies(url, { token });
  }
  const [tablet, other] = [await device(), await device()];
  const { tokens } = await ada.me.listTokens();
  check(tokens.map(({ label }) => label).join() === ",Tablet,Tablet");
  await ada.me.revokeToken(tokens[1]?.id);
  await other.me.revokeToken();
  check((await ada.me.listTokens()).tokens.length === 1);
  check((await refused(tablet.me.delete())) === "unauthenticated");
  check((await refused(other.me.feed().next())) === "unauthenticated");

  const challenge: NewGame = {
    seats: [{ kind: "player" }, { kind: "open", player_id: rival.id }],
    visibility: "public",
  };
  await bo.me.block(made.id);
  check(ids((await bo.me.listBlocks()).blocks) === made.id);
  check((await refused(ada.createGame(challenge))) === "forbidden");
  await bo.me.unblock(made.id);
  await bo.table((await ada.createGame(challenge)).game.id).leave();
  check((await ada.me.feed().next()).value?.type === "declined");

  const { id } = (
    await ada.createGame({
      seats: [{ kind: "player" }, { kind: "open" }, { kind: "open" }],
      side: "B",
      visibility: "public",
    })
  ).game;
  check(ids((await anyone.listGames({ side: "B", players: 3, rated: false })).games) === id);
  await (await anyone.joinGame(id)).table.leave();
  const filled = await ada.table(id).fillSeat(2, { level: "easy" });
  check(filled.seats.map(({ kind }) => kind).join() === "player,open,bot");
  check(ids((await ada.listMyGames({ status: "waiting", sort: "updated" })).games) === id);

  await ada.me.deleteWebhook((await ada.me.createWebhook({ url: receiver })).id);
  check((await ada.me.listWebhooks()).webhooks.length === 0);
  const { secret } = await bo.me.createWebhook({ url: receiver, context: "a push token" });
  const { table } = await bo.joinGame((await ada.createGame(challenge)).game.id);
  await table.resign();
  const leaving = new AbortController();
  let after = "";
  for await (const event of bo.me.feed({ signal: leaving.signal })) {
    after = event.id;
    if (event.type === "game_finished") setTimeout(() => leaving.abort());
  }
  check((await bo.me.events({ after })).events.length === 0);
  check(ids((await bo.me.history({ limit: 1 })).games) === table.id);
  check(ids((await anyone.listHistory(made.id)).games) === table.id);
  let record;
  while (!record) [record] = (await anyone.listRecords()).records;
  check((await ada.createGame(record)).game.seats[1]?.resigned);
  await ada.me.delete();
  check((await refused(anyone.getPlayer(made.id))) === "not_found");
  return { secret, player_id: rival.id };
}

/** `first` and `second` are ID tokens of two newcomers. */
async function moderate(url: string, key: string, first: string, second: string) {
  const [anyone, kim] = [new Harmonies(url), new Harmonies(url, { token: key }).admin];
  check((await anyone.getServer()).features.includes("sign_in"));
  const made = await anyone.signIn(first, { name: "Ada" });
  const rival = await anyone.createPlayer("Bo");
  const ada = new Harmonies(url, { token: made.token });
  const bo = new Harmonies(url, { token: rival.token });
  await kim.removeIdentity(rival.id, (await bo.me.addIdentity({ id_token: second })).id, "Stolen.");
  await ada.me.removeIdentity(ids((await ada.me.listIdentities()).identities));
  check((await ada.me.export()).profile.id === (await kim.exportPlayer(made.id)).profile.id);

  const challenge: NewGame = {
    seats: [{ kind: "player" }, { kind: "open", player_id: rival.id }],
    visibility: "private",
  };
  await bo.me.allowChallenges("following");
  check((await refused(ada.createGame(challenge))) === "forbidden");
  await bo.me.follow(made.id);
  check(ids((await bo.me.listFollowing()).players) === made.id);
  const { table } = await ada.createGame(challenge);
  await bo.joinGame(table.id);
  await bo.me.unfollow(made.id);
  for (const transport of ["sse", "poll"] as const) {
    for await (const message of table.stream({ legalMoves: true, transport })) {
      check(message.type === "game" && message.game.legal_moves?.length);
      break;
    }
  }
  check(ids((await ada.listMyGames({ role: "host" })).games) === table.id);
  check(ids((await kim.listGames(made.id)).games) === table.id);
  await table.resign();
  for await (const event of bo.me.feed()) if (event.type === "game_finished") break;
  check((await bo.me.listOpponents()).opponents[0]?.games === 1);
  check(ids((await kim.listHistory(made.id)).games) === table.id);
  check(ids((await anyone.getLeaderboard({ around: "bot-easy", limit: 1 })).players) === "bot-easy");

  const report = await bo.me.report({ player_id: made.id, kind: "stalling", text: "Slow." });
  check(ids((await kim.listReports()).reports).includes(report.id));
  check((await kim.closeReport(report.id, "Seen.")).status === "closed");
  await kim.annulGame((await kim.getGame(table.id)).id, "Thrown.");
  const { code } = await kim.createCode(made.id, "Lost.");
  check((await anyone.createToken({ code })).id === made.id);
  check((await kim.updatePlayer(made.id, { reason: "Slow.", banned: true })).banned);
  check((await refused(ada.me.get())) === "banned");
  check((await kim.findPlayers({ q: made.id })).players[0]?.banned);
  await kim.deletePlayer((await kim.getPlayer(made.id)).id, "Asked.");
  check((await kim.getLog({ limit: 1 })).entries[0]?.action === "delete_player");
  return made.id;
}

async function compete(url: string) {
  const anyone = new Harmonies(url);
  async function newcomer(name: string) {
    return new Harmonies(url, { token: (await anyone.createPlayer(name)).token });
  }
  const [ada, bo, cy] = [await newcomer("Ada"), await newcomer("Bo"), await newcomer("Cy")];
  const { contest: cup, invite } = await ada.createCompetition({
    name: "Cup",
    format: "swiss",
    visibility: "unlisted",
    turn_seconds: 600,
  });
  for (const client of [ada, bo, cy]) await client.contest(cup.id).join({ invite });
  await cup.enterBot("easy");
  await cup.remove("bot-easy");
  await cy.contest(cup.id).leave();
  check((await cup.start()).players === 2);
  const winner = (await bo.me.get()).id;
  let after = "";
  for await (const event of anyone.contest(cup.id).feed()) {
    after = event.id;
    if (!event.type.startsWith("round_")) continue; // The network renames "started".
    const [game] = (await cup.games({ round: 1 })).games;
    check((await cup.decide(game?.game_id ?? "", winner)).decided_by === "organizer");
  }
  check((await cup.standings({ around: winner })).standings[0]?.name === "Bo");
  for await (const event of cup.feed({ after })) check(event.type !== "finished");
  check(ids((await bo.listCompetitions({ mine: true })).competitions) === cup.id);

  const { closes_at } = await anyone.getDaily();
  const { contest: deal } = await ada.createCompetition({ name: "Deal", format: "same_deal", closes_at });
  check((await deal.play()).game.id === (await (await deal.play()).table.get()).id);
  check(ids((await anyone.listCompetitions({ status: "running" })).competitions).includes(deal.id));
  await deal.cancel();
  check((await deal.get()).status === "cancelled");
  check((await anyone.getDaily((await anyone.getServer()).time.slice(0, 10))).format === "same_deal");
  return cup.id;
}

type Post = [secret: string, body: string, headers: Record<string, string>];

function verify([secret, body, headers]: Post) {
  try {
    const message = verifyWebhook(secret, new TextEncoder().encode(body), headers);
    check(verifyWebhook(secret, body, new Headers(headers)).type === message.type);
    return message;
  } catch (error) {
    check(error instanceof HarmoniesError);
    return error.code;
  }
}

if (mode === "live") {
  console.log(JSON.stringify(await live(first, second)));
} else if (mode === "compete") {
  console.log(JSON.stringify(await compete(first)));
} else if (mode === "moderate") {
  console.log(JSON.stringify(await moderate(first, second, third, fourth)));
} else if (mode === "follow") {
  const { me } = new Harmonies(first, { token: second, retries: 0 });
  for await (const event of me.feed({ after: third })) console.log(event.id);
} else {
  console.log(JSON.stringify((JSON.parse(first) as Post[]).map(verify)));
}
