export { Admin } from "./admin.js";
export { Harmonies, type HarmoniesOptions } from "./client.js";
export { Contest } from "./contest.js";
export { HarmoniesError } from "./error.js";
export { type FeedOptions, Me } from "./me.js";
export type { Message, StreamOptions } from "./stream.js";
export { type CallOptions, isMyTurn, isOver, type MoveOptions, Table } from "./table.js";
export type * from "./schema.js";
