// Follows a game from its start, and prints the events that it holds at each `game` message.

import { Harmonies } from "harmonies-client";

declare const process: { argv: string[] };
const [url = "", id = "", apiKey, mode] = process.argv.slice(2);
const client = new Harmonies(url, { apiKey });
await client.createPlayer("Ada");
const times: string[] = [];
const onReset = () => (times.length = 0);
const transport = mode === "poll" ? "poll" : "sse";
for await (const message of client.table(id).stream({ after: 0, onReset, transport })) {
  if (message.type === "game") console.log(JSON.stringify([...times, message.game.updated_at]));
  else times.push(message.event.at);
}
