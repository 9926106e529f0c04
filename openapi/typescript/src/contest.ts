import type { Client } from "openapi-fetch";
import { type Connection, data } from "./connection.js";
import type { FeedOptions } from "./me.js";
import { about, asking, bare } from "./requests.js";
import type * as Api from "./schema.js";
import { WAIT_SECONDS } from "./stream.js";
import { type CallOptions, type Query, Table } from "./table.js";
import { backOff } from "./timing.js";

const isEnd = (word: string) => word === "finished" || word === "cancelled";

/** One competition. Anyone can read it. Entering and organizing need a player token. */
export class Contest {
  private readonly api: Client<Api.paths>;

  constructor(
    private readonly connection: Connection,
    readonly id: string,
  ) {
    this.api = connection.api;
  }

  get(options: CallOptions = {}): Promise<Api.Competition> {
    return data(this.api.GET("/v1/competitions/{id}", about(this.id, options)));
  }

  standings(
    query: Query<"get_standings"> = {},
    options: CallOptions = {},
  ): Promise<Api.StandingPage> {
    return data(this.api.GET("/v1/competitions/{id}/standings", asking(this.id, query, options)));
  }

  games(
    query: Query<"list_competition_games"> = {},
    options: CallOptions = {},
  ): Promise<Api.CompetitionGamePage> {
    return data(this.api.GET("/v1/competitions/{id}/games", asking(this.id, query, options)));
  }

  /** One page of the feed. */
  events(
    query: Query<"list_competition_events"> = {},
    options: CallOptions = {},
  ): Promise<Api.CompetitionFeed> {
    return data(this.api.GET("/v1/competitions/{id}/events", asking(this.id, query, options)));
  }

  /** Yields each event once and in order, until the competition is over. It waits through outages. */
  async *feed({ after, signal }: FeedOptions = {}): AsyncGenerator<Api.CompetitionEvent, void> {
    try {
      // A server that has never answered is more likely a wrong address than an outage.
      let page: Api.CompetitionFeed | undefined = await this.events(after ? { after } : {}, {
        signal,
      });
      while (page) {
        for (const event of page.events) {
          if (signal?.aborted) return;
          yield event;
          if (isEnd(event.type)) return;
        }
        page = await this.following(page, { signal });
      }
    } catch (error) {
      if (!signal?.aborted) throw error;
    }
  }

  join(body: Api.CompetitionInvite = {}, options: CallOptions = {}): Promise<Api.Competition> {
    return data(this.api.POST("/v1/competitions/{id}/join", { body, ...about(this.id, options) }));
  }

  /** My one attempt at a `same_deal` competition. */
  async play(
    body: Api.CompetitionInvite = {},
    options: CallOptions = {},
  ): Promise<Api.CreatedGame & { table: Table }> {
    const request = { body, ...asking(this.id, { legal_moves: true }, options) };
    const made = await data(this.api.POST("/v1/competitions/{id}/play", request));
    return { ...made, table: new Table(this.connection, made.game.id) };
  }

  async leave(options: CallOptions = {}): Promise<void> {
    await this.api.POST("/v1/competitions/{id}/leave", about(this.id, options));
  }

  start(options: CallOptions = {}): Promise<Api.Competition> {
    return data(this.api.POST("/v1/competitions/{id}/start", about(this.id, options)));
  }

  async cancel(options: CallOptions = {}): Promise<void> {
    await this.api.DELETE("/v1/competitions/{id}", about(this.id, options));
  }

  async enterBot(level: Api.BotLevel, options: CallOptions = {}): Promise<void> {
    await this.api.PUT("/v1/competitions/{id}/players/{player}", this.of(`bot-${level}`, options));
  }

  async remove(playerId: string, options: CallOptions = {}): Promise<void> {
    await this.api.DELETE("/v1/competitions/{id}/players/{player}", this.of(playerId, options));
  }

  /** `winner` is a player's id, or null for a draw. */
  decide(
    game: string,
    winner: string | null,
    options: CallOptions = {},
  ): Promise<Api.CompetitionGame> {
    const request = { body: { winner }, params: { path: { id: this.id, game } }, ...bare(options) };
    return data(this.api.POST("/v1/competitions/{id}/games/{game}/result", request));
  }

  private of(player: string, options: CallOptions) {
    return { params: { path: { id: this.id, player } }, ...bare(options) };
  }

  /** Nothing, if the last event came before the first page or has expired. */
  private async following({ events, cursor: after }: Api.CompetitionFeed, options: CallOptions) {
    for (let failures = 0; ; failures++) {
      try {
        const over = !events.length && isEnd((await this.get(options)).status);
        const page = await this.events({ after, wait: over ? 0 : WAIT_SECONDS }, options);
        return over && !page.events.length ? undefined : page;
      } catch (error) {
        await backOff(error, failures, options.signal);
      }
    }
  }
}
