// The peer: boardgame.io with its in-memory store, and a game that only counts.
const { Server } = require("boardgame.io/server");

const counting = {
  name: "counting",
  setup: () => ({ count: 0 }),
  moves: { add: ({ G }) => void (G.count += 1) },
  // A turn as long as one of ours, since the undo stack grows until the turn ends.
  turn: { maxMoves: 6 },
};

// `run` passes the port on to `listen`, which also takes an address.
Server({ games: [counting], origins: [] }).run({
  port: { port: Number(process.argv[2]), host: "127.0.0.1" },
  callback: () => console.log("peer ready"),
});
