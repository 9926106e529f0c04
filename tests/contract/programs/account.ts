// Uses every call about players, follows a feed, or checks the signatures of posts.

import { Harmonies, HarmoniesError, type NewGame } from "harmonies-client";
import { verifyWebhook } from "harmonies-client/webhooks";

declare const process: { argv: string[] };
const [mode, first = "", second = "", third] = process.argv.slice(2);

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
} else if (mode === "follow") {
  const { me } = new Harmonies(first, { token: second, retries: 0 });
  for await (const event of me.feed({ after: third })) console.log(event.id);
} else {
  console.log(JSON.stringify((JSON.parse(first) as Post[]).map(verify)));
}
