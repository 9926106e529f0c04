// The peer: boardgame.io with a game that only counts. Without a Redis URL it stores in memory.
const { Server } = require("boardgame.io/server");
const RedisStore = require("./redis-store");

const [port, redisUrl] = process.argv.slice(2);

const counting = {
  name: "counting",
  setup: () => ({ count: 0 }),
  moves: { add: ({ G }) => void (G.count += 1) },
  // A turn as long as one of ours, since the undo stack grows until the turn ends.
  turn: { maxMoves: 6 },
};

// `run` passes the port on to `listen`, which also takes an address.
Server({ games: [counting], origins: [], db: redisUrl && new RedisStore(redisUrl) }).run({
  port: { port: Number(port), host: "127.0.0.1" },
  callback: () => console.log("peer ready"),
});
