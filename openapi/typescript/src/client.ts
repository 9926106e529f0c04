import type { Client } from "openapi-fetch";
import { Admin } from "./admin.js";
import { Connection, data, type HarmoniesOptions } from "./connection.js";
import { Contest } from "./contest.js";
import { Me } from "./me.js";
import type * as Api from "./schema.js";
import { type CallOptions, type Query, Table } from "./table.js";

export type { HarmoniesOptions };

/** A Harmonies server. Every call is retried safely, and throws a HarmoniesError if it fails. */
export class Harmonies {
  /** Every route, typed by its path, with the same retries and errors. */
  readonly api: Client<Api.paths>;
  /** The account of the player whose `token` this is. */
  readonly me: Me;
  /** A moderator's calls, for which `token` is their key. */
  readonly admin: Admin;

  /** In a page that the server itself serves, `baseUrl` may be "". */
  constructor(
    private readonly baseUrl: string,
    private readonly options: HarmoniesOptions = {},
  ) {
    this.api = new Connection(baseUrl, options).api;
    this.me = new Me(this.api);
    this.admin = new Admin(this.api);
  }

  /** A game as this token sees it. Without any token, as a spectator does. */
  table(id: string, token?: string | null): Table {
    const options = { ...this.options, token: token ?? this.options.token };
    return new Table(new Connection(this.baseUrl, options), id);
  }

  /** `table` is that of the first `player` seat, or else the host's. */
  async createGame(
    body: Api.NewGame | Api.GameRecord,
    options: CallOptions = {},
  ): Promise<Api.CreatedGame & { table: Table }> {
    const request = { body, ...seated(options) };
    const created = await data(this.api.POST("/v1/games", request));
    const token = created.tokens.find(Boolean) ?? created.host_token;
    return { ...created, table: this.table(created.game.id, token) };
  }

  async joinGame(
    id: string,
    body: Api.JoinRequest = {},
    options: CallOptions = {},
  ): Promise<Api.Seating & { table: Table }> {
    const { params, signal } = seated(options);
    const request = { body, params: { ...params, path: { id } }, signal };
    return this.sit(await data(this.api.POST("/v1/games/{id}/join", request)));
  }

  /** The table as it stands, for someone who may join it. With its invite, a private one too. */
  previewJoin(
    id: string,
    body: Api.Invitation = {},
    { signal }: CallOptions = {},
  ): Promise<Api.GameSummary> {
    const request = { body, params: { path: { id } }, signal: signal ?? null };
    return data(this.api.POST("/v1/games/{id}/join/preview", request));
  }

  /** Joins a public table that has just what is asked for, or opens one. */
  async match(
    body: Api.MatchRequest = {},
    options: CallOptions = {},
  ): Promise<Api.Seating & { table: Table }> {
    return this.sit(await data(this.api.POST("/v1/match", { body, ...seated(options) })));
  }

  listGames(query: Query<"list_games"> = {}, { signal }: CallOptions = {}): Promise<Api.GamePage> {
    return data(this.api.GET("/v1/games", { params: { query }, signal: signal ?? null }));
  }

  /** Needs a player token. */
  listMyGames(
    query: Query<"list_my_games"> = {},
    { signal }: CallOptions = {},
  ): Promise<Api.GamePage> {
    return data(this.api.GET("/v1/me/games", { params: { query }, signal: signal ?? null }));
  }

  /** A competition, by its id. */
  contest(id: string): Contest {
    return new Contest(new Connection(this.baseUrl, this.options), id);
  }

  async createCompetition(
    body: Api.NewCompetition,
    { signal }: CallOptions = {},
  ): Promise<Api.CreatedCompetition & { contest: Contest }> {
    const made = await data(this.api.POST("/v1/competitions", { body, signal: signal ?? null }));
    return { ...made, contest: this.contest(made.competition.id) };
  }

  /** The public ones or, with `mine`, those that I have entered or organize. */
  listCompetitions(
    { mine, ...query }: Query<"list_competitions"> & { mine?: boolean } = {},
    { signal }: CallOptions = {},
  ): Promise<Api.CompetitionPage> {
    const path = mine ? "/v1/me/competitions" : "/v1/competitions";
    return data(this.api.GET(path, { params: { query }, signal: signal ?? null }));
  }

  /** The daily deal of today, or of a day in UTC as YYYY-MM-DD. */
  getDaily(date?: string, { signal }: CallOptions = {}): Promise<Api.Competition> {
    const options = { signal: signal ?? null };
    if (!date) return data(this.api.GET("/v1/daily", options));
    return data(this.api.GET("/v1/daily/{date}", { params: { path: { date } }, ...options }));
  }

  /** A program says that it is one with `{ name, bot: true }`. */
  createPlayer(player: string | Api.NewPlayer, { signal }: CallOptions = {}): Promise<Api.Player> {
    const body = typeof player === "string" ? { name: player } : player;
    return data(this.api.POST("/v1/players", { body, signal: signal ?? null }));
  }

  /** Another token for the player who made this link or recovery code. */
  createToken(body: Api.NewToken, { signal }: CallOptions = {}): Promise<Api.Player> {
    return data(this.api.POST("/v1/tokens", { body, signal: signal ?? null }));
  }

  /** A token for the player with this identity. The first sign-in makes one, named `name`. */
  signIn(
    idToken: string,
    more: Pick<Api.NewToken, "nonce" | "name" | "label"> = {},
    options: CallOptions = {},
  ): Promise<Api.Player> {
    return this.createToken({ id_token: idToken, ...more }, options);
  }

  getServer({ signal }: CallOptions = {}): Promise<Api.ServerInfo> {
    return data(this.api.GET("/v1/server", { signal: signal ?? null }));
  }

  getPlayer(id: string, { signal }: CallOptions = {}): Promise<Api.Profile> {
    return data(
      this.api.GET("/v1/players/{id}", { params: { path: { id } }, signal: signal ?? null }),
    );
  }

  getLeaderboard(
    query: Query<"get_leaderboard"> = {},
    { signal }: CallOptions = {},
  ): Promise<Api.PlayerPage> {
    return data(this.api.GET("/v1/leaderboard", { params: { query }, signal: signal ?? null }));
  }

  /** Programs and built-in levels, to challenge by their ids. */
  listBots(query: Query<"list_bots"> = {}, { signal }: CallOptions = {}): Promise<Api.PlayerPage> {
    return data(this.api.GET("/v1/bots", { params: { query }, signal: signal ?? null }));
  }

  /** A player's finished games. Others see only the public ones. */
  listHistory(
    id: string,
    query: Query<"list_history"> = {},
    { signal }: CallOptions = {},
  ): Promise<Api.HistoryPage> {
    const request = { params: { path: { id }, query }, signal: signal ?? null };
    return data(this.api.GET("/v1/players/{id}/history", request));
  }

  /** Archived public games, oldest first. An empty page is the last for now. */
  listRecords(
    query: Query<"list_records"> = {},
    { signal }: CallOptions = {},
  ): Promise<Api.RecordPage> {
    return data(this.api.GET("/v1/records", { params: { query }, signal: signal ?? null }));
  }

  getCatalog({ signal, ...query }: CallOptions & Query<"get_catalog"> = {}): Promise<Api.Catalog> {
    return data(this.api.GET("/v1/catalog", { params: { query }, signal: signal ?? null }));
  }

  scoreBoard(body: Api.ScoreRequest, { signal }: CallOptions = {}): Promise<Api.ExplainedScore> {
    return data(this.api.POST("/v1/score", { body, signal: signal ?? null }));
  }

  scoreTable(body: Api.SheetRequest, { signal }: CallOptions = {}): Promise<Api.Standings> {
    return data(this.api.POST("/v1/score/sheet", { body, signal: signal ?? null }));
  }

  private sit(seating: Api.Seating): Api.Seating & { table: Table } {
    return { ...seating, table: this.table(seating.game.id, seating.token) };
  }
}

function seated({ signal }: CallOptions) {
  return { params: { query: { legal_moves: true } }, signal: signal ?? null };
}
