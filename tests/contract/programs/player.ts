// Uses every call of the installed TypeScript client, and prints what it did and saw.

import { Harmonies, HarmoniesError, isOver, type Move, type Table } from "harmonies-client";

declare const process: { argv: string[] };
const [url = "", mode, id = "", token] = process.argv.slice(2);
// Some readers of lines would split this name.
const NAME = "Ada\u2028Łovelace";

if (mode === "react-native") {
  Reflect.deleteProperty(Response.prototype, "body");
  Reflect.deleteProperty(globalThis, "crypto");
  for (const name of ["any", "timeout"]) Reflect.deleteProperty(AbortSignal, name);
}

function check(fact: unknown): asserts fact {
  if (!fact) throw new Error("This is not so.");
}

async function refused(call: Promise<unknown>): Promise<HarmoniesError> {
  const error: unknown = await call.catch((error: unknown) => error);
  check(error instanceof HarmoniesError);
  return error;
}

async function watch(table: Table) {
  const events: [number, string][] = [];
  const connections: boolean[] = [];
  for await (const message of table.stream({
    after: 0,
    onConnection: (up) => connections.push(up),
  })) {
    if (message.type === "event") events.push([message.event.version, message.event.type]);
    else if (isOver(message.game)) {
      check(message.game.seats[0]?.name === NAME);
      break;
    }
  }
  check(connections.every((up, n) => up === (n % 2 === 0)));
  check(connections.length > (mode === "node" ? 2 : 0));
  return events;
}

async function lookAround(client: Harmonies) {
  check((await client.getCatalog()).cards.animals.length === 32);
  check((await client.scoreBoard({ board: { a1: ["brown", "green"] } })).trees === 3);
  const { table: first, host_token } = await client.createGame({
    seats: [{ kind: "player" }, { kind: "open" }],
    visibility: "public",
  });
  check((await client.listGames({ status: "waiting" })).games.length);
  const { table: second } = await client.joinGame(first.id);
  const error = await refused(
    first.move([{ type: "take_tokens", space: 0 }, { type: "end_turn" }]),
  );
  check(error.code === "illegal_move" && error.status === 409 && error.requestId);
  check(error.problem?.rule === "tokens_not_placed" && error.problem.move_index === 1);
  // @ts-expect-error The types know the colors.
  const misspelt = first.move({ type: "place_token", color: "grey", cell: "a1" });
  check((await refused(misspelt)).problem?.errors?.[0]?.pointer === "/moves/0/color");
  await first.move({ type: "take_tokens", space: 0 });
  check((await first.undo()).turn?.hand.length === 0);

  const leaving = new AbortController();
  for await (const _ of first.stream({ signal: leaving.signal })) setTimeout(() => leaving.abort());
  const aborted = await first
    .get({}, { signal: leaving.signal })
    .catch((error: Error) => error.name);
  check(aborted === "AbortError");

  check((await second.resign()).seats[1]?.resigned);
  check((await first.myTurns().next()).done);
  check((await refused(client.table(first.id).myTurns().next())).code === "forbidden");
  await client.table(first.id, host_token).delete();
  check((await refused(first.get())).code === "not_found");
  check((await refused(first.stream().next())).code === "not_found");
  check((await (await client.match({ players: 4, side: "B" })).table.get()).you !== null);
  check((await client.api.GET("/healthz")).data?.status === "ok");
}

async function play() {
  const anyone = new Harmonies(url);
  const client = new Harmonies(url, { token: (await anyone.createPlayer(NAME)).token });
  await lookAround(anyone);
  const { table } = await client.createGame({
    seats: [{ kind: "player" }, { kind: "bot", level: "easy" }],
    spirits: true,
    seed: 3,
    hints: true,
  });
  const watching = watch(table);
  check((await client.listMyGames({ my_turn: true })).games[0]?.id === table.id);
  check((await refused(table.undo())).code === "too_early");
  check((await table.preview((await table.hint({ level: "easy" })).moves)).turn?.seat === 1);
  const moves: Move[] = [];
  for await (const { legal_moves, version } of table.myTurns()) {
    const move = legal_moves[version % legal_moves.length];
    check(move);
    moves.push(move);
    await table.move(move, mode === "node" ? { expectedVersion: version } : {});
  }
  check((await table.score()).final && (await table.events({ after: 1 })).events[0]?.version === 2);
  check((await client.createGame(await table.record())).game.last_round);
  const events = await watching;
  check((await (await table.rematch()).get()).you === 1);
  return { id: table.id, moves, events };
}

async function giveUp() {
  const client = new Harmonies(url, { retries: 1 });
  const errors = [
    await refused(client.getCatalog()),
    await refused(client.table("0").stream().next()),
  ];
  return { codes: errors.map((error) => error.code) };
}

async function waitOut() {
  const table = new Harmonies(url, { retries: 0 }).table(id, `${token}\n`);
  const turns = table.myTurns();
  const versions = [(await turns.next()).value?.version, (await turns.next()).value?.version];
  for await (const message of table.stream({ after: 0 })) {
    if (message.type === "game") return [...versions, message.game.version];
  }
}

const program = mode === "give-up" ? giveUp : mode === "wait-out" ? waitOut : play;
console.log(JSON.stringify(await program()));
