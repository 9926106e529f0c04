import { createParser } from "eventsource-parser";
import { type Connection, data } from "./connection.js";
import { refusal, unreachable } from "./error.js";
import type { Game, GameEvent, StreamReset } from "./schema.js";
import { backOff, throwIfAborted, Watchdog } from "./timing.js";

/** Events come in order, each once. The game follows them, and opens every connection. */
export type Message = { type: "event"; event: GameEvent } | { type: "game"; game: Game };

export interface StreamOptions {
  /** Start with the events above this version; 0 gives all. Default: only new ones. */
  after?: number | undefined;
  /** Ends the loop, without an error. */
  signal?: AbortSignal | undefined;
  /** Whether each game has its `legal_moves`. */
  legalMoves?: boolean | undefined;
  /** Called when the connection is made or lost. */
  onConnection?: ((connected: boolean) => void) | undefined;
  /** Called when the server has lost events that were given. The stream then starts over. */
  onReset?: (() => void) | undefined;
  /** Default: server-sent events where `fetch` can stream, else long polling (React Native). */
  transport?: "sse" | "poll" | undefined;
}

type Reset = { type: "reset" } & StreamReset;
/** The last event that a reader has. Its time tells it from another with that version. */
type Place = { after?: number | undefined; at?: string };

/** Below the idle limit of common proxies. */
export const WAIT_SECONDS = 25;
/** The server sends a heartbeat every 15 seconds by default. */
const SILENCE_SECONDS = 45;

export async function* follow(
  connection: Connection,
  id: string,
  { after, signal, onConnection, onReset, transport, legalMoves = false }: StreamOptions,
): AsyncGenerator<Message, void> {
  const canStream = "body" in Response.prototype && typeof TextDecoder !== "undefined";
  const connect = (transport ? transport === "sse" : canStream) ? listen : poll;
  let connected: boolean | undefined;
  let start = after;
  let place: Place = { after };
  for (let failures = 0; !signal?.aborted; failures++) {
    try {
      for await (const message of connect(connection, id, place, legalMoves, signal)) {
        throwIfAborted(signal);
        if (!connected) onConnection?.(true);
        connected = true;
        if (message.type === "reset") {
          start = Math.min(start ?? 0, message.current_version);
          place = { after: start };
          onReset?.();
          break;
        }
        start ??= message.type === "game" ? message.game.version : message.event.version - 1;
        place =
          message.type === "game"
            ? { after: message.game.version, at: message.game.updated_at }
            : { after: message.event.version, at: message.event.at };
        failures = 0;
        yield message;
      }
    } catch (error) {
      if (signal?.aborted) return;
      if (connected) {
        connected = false;
        onConnection?.(false);
      }
      // A server that has never answered is more likely a wrong address than an outage.
      if (connected === undefined && failures >= connection.retries) throw error;
      await backOff(error, failures, signal).catch((fatal: unknown) => {
        if (!signal?.aborted) throw fatal;
      });
    }
  }
}

async function* listen(
  connection: Connection,
  id: string,
  { after, at }: Place,
  legalMoves: boolean,
  signal: AbortSignal | undefined,
): AsyncGenerator<Message | Reset, never> {
  const time = at ? `&after_at=${encodeURIComponent(at)}` : "";
  const from = after === undefined ? "" : `&after=${after}${time}`;
  const query = `?legal_moves=${legalMoves}${from}`;
  const url = `${connection.baseUrl}/v1/games/${encodeURIComponent(id)}/stream${query}`;
  const messages: (Message | Reset)[] = [];
  const parser = createParser({
    onEvent({ event, id: version, data: json }) {
      if (event === "game") messages.push({ type: "game", game: JSON.parse(json) as Game });
      else if (event === "reset")
        messages.push({ type: "reset", ...(JSON.parse(json) as StreamReset) });
      else if (version) messages.push({ type: "event", event: JSON.parse(json) as GameEvent });
    },
  });
  const lost = (cause: unknown): never => {
    throw unreachable(cause);
  };
  const watchdog = new Watchdog(SILENCE_SECONDS, signal);
  try {
    const init = { headers: connection.headers, signal: watchdog.signal };
    const answer = await connection.fetch(url, init).catch(lost);
    if (!answer.body || !answer.headers.get("Content-Type")?.startsWith("text/event-stream")) {
      throw refusal(answer, await answer.text().catch(lost));
    }
    const [reader, decoder] = [answer.body.getReader(), new TextDecoder()];
    while (true) {
      const { done, value } = await reader.read().catch(lost);
      if (done) lost("the stream ended");
      watchdog.feed();
      parser.feed(decoder.decode(value, { stream: true }));
      yield* messages.splice(0);
    }
  } finally {
    watchdog.stop();
  }
}

async function* poll(
  { api }: Connection,
  id: string,
  place: Place,
  legalMoves: boolean,
  signal: AbortSignal | undefined,
): AsyncGenerator<Message | Reset, void> {
  const read = <Query>(query: Query) => ({
    params: { path: { id }, query },
    signal: signal ?? null,
  });
  let game = await data(api.GET("/v1/games/{id}", read({ legal_moves: legalMoves })));
  let { after = game.version, at } = place;
  while (true) {
    let lost = after > game.version || (after === game.version && !!at && at !== game.updated_at);
    while (!lost && after < game.version) {
      // The page starts one event early, to see that the log still holds that one.
      const query = { after: at ? after - 1 : after };
      const { events } = await data(api.GET("/v1/games/{id}/events", read(query)));
      lost = (!!at && events.shift()?.at !== at) || !events.length;
      for (const event of lost ? [] : events.filter(({ version }) => version <= game.version)) {
        yield { type: "event", event };
        [after, at] = [event.version, event.at];
      }
    }
    if (lost) return yield { type: "reset", current_version: game.version };
    yield { type: "game", game };
    at = game.updated_at;
    while (game.version === after && game.updated_at === at) {
      game = await data(
        api.GET("/v1/games/{id}", read({ after, wait: WAIT_SECONDS, legal_moves: legalMoves })),
      );
    }
  }
}
