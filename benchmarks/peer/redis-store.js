// A storage adapter for boardgame.io. Like ours, its client pipelines commands by itself.
const { Async } = require("boardgame.io/internal");
const Redis = require("ioredis");

module.exports = class RedisStore extends Async {
  constructor(url) {
    super();
    this.redis = new Redis(url, { enableAutoPipelining: true, lazyConnect: true });
  }

  connect() {
    return this.redis.connect();
  }

  createMatch(id, { initialState, metadata }) {
    const state = JSON.stringify(initialState);
    return this.redis.mset({
      [`peer:initialState:${id}`]: state,
      [`peer:state:${id}`]: state,
      [`peer:metadata:${id}`]: JSON.stringify(metadata),
    });
  }

  setState(id, state, deltalog = []) {
    return Promise.all([
      this.redis.set(`peer:state:${id}`, JSON.stringify(state)),
      ...deltalog.map((entry) => this.redis.rpush(`peer:log:${id}`, JSON.stringify(entry))),
    ]);
  }

  setMetadata(id, metadata) {
    return this.redis.set(`peer:metadata:${id}`, JSON.stringify(metadata));
  }

  async fetch(id, wanted) {
    const read = async (part) =>
      part === "log"
        ? (await this.redis.lrange(`peer:log:${id}`, 0, -1)).map((entry) => JSON.parse(entry))
        : (JSON.parse(await this.redis.get(`peer:${part}:${id}`)) ?? undefined);
    const parts = Object.keys(wanted).filter((part) => wanted[part]);
    return Object.fromEntries(await Promise.all(parts.map(async (p) => [p, await read(p)])));
  }
};
