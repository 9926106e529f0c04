import { type Connection, data } from "./connection.js";
import { HarmoniesError } from "./error.js";
import type * as Api from "./schema.js";
import { follow, type Message, type StreamOptions, WAIT_SECONDS } from "./stream.js";
import { backOff } from "./timing.js";

export type Query<Id extends keyof Api.operations> = NonNullable<
  Api.operations[Id]["parameters"]["query"]
>;

export interface CallOptions {
  signal?: AbortSignal | undefined;
}

export interface MoveOptions extends CallOptions {
  /** Refuse with `stale_version` unless the game is at this version. */
  expectedVersion?: number | undefined;
}

export function isOver(game: Pick<Api.Game, "status">): boolean {
  return game.status === "finished" || game.status === "abandoned";
}

/** Whether the caller may move now. A bot plays for a seat that has resigned or timed out. */
export function isMyTurn({ turn, you, seats }: Api.Game): boolean {
  return turn !== null && turn.seat === you && !turn.timed_out && !seats[you]?.resigned;
}

/** One game, as one token sees it. The games that its calls give have `legal_moves` filled. */
export class Table {
  constructor(
    private readonly connection: Connection,
    readonly id: string,
  ) {}

  /** Keep it with `id` to come back to this seat. */
  get token(): string | undefined {
    return this.connection.options.token;
  }

  get(query: Query<"get_game"> = {}, options: CallOptions = {}): Promise<Api.Game> {
    const request = this.at({ legal_moves: true, ...query }, options);
    return data(this.connection.api.GET("/v1/games/{id}", request));
  }

  /** What the seat to move may do, whoever that is, and with `effects` what each would do. */
  legalMoves(
    query: Query<"get_legal_moves"> = {},
    options: CallOptions = {},
  ): Promise<Api.LegalMoves> {
    return data(this.connection.api.GET("/v1/games/{id}/legal-moves", this.at(query, options)));
  }

  /** Makes one move or several: all of them, or none. */
  move(moves: Api.Move | Api.Move[], options: MoveOptions = {}): Promise<Api.Game> {
    const request = this.change({ moves: [moves].flat() }, options);
    return data(this.connection.api.POST("/v1/games/{id}/moves", request));
  }

  /** The game after these moves. Nothing is stored or revealed. */
  preview(moves: Api.Move | Api.Move[], options: MoveOptions = {}): Promise<Api.Game> {
    const request = this.change({ moves: [moves].flat() }, options);
    return data(this.connection.api.POST("/v1/games/{id}/moves/preview", request));
  }

  undo(count = 1, options: MoveOptions = {}): Promise<Api.Game> {
    return data(this.connection.api.POST("/v1/games/{id}/undo", this.change({ count }, options)));
  }

  resign(options: CallOptions = {}): Promise<Api.Game> {
    const request = this.at({ legal_moves: true }, options);
    return data(this.connection.api.POST("/v1/games/{id}/resign", request));
  }

  /** Resigns the person to move, once the game's `claimable_at` has come. */
  claim(options: CallOptions = {}): Promise<Api.Game> {
    const request = this.at({ legal_moves: true }, options);
    return data(this.connection.api.POST("/v1/games/{id}/claim", request));
  }

  /** Leaves a waiting table, declines an offer, or calls off a game that a rival never began. */
  async leave(options: CallOptions = {}): Promise<void> {
    await this.connection.api.POST("/v1/games/{id}/leave", this.bare(options));
  }

  /** Gives an open seat to a bot. Only the host may. */
  fillSeat(
    seat: number,
    bot: Omit<Api.BotSeat, "kind"> = {},
    { signal }: CallOptions = {},
  ): Promise<Api.Game> {
    const params = { path: { id: this.id, n: seat }, query: { legal_moves: true } };
    const request = { params, body: { ...bot, kind: "bot" as const }, signal: signal ?? null };
    return data(this.connection.api.PUT("/v1/games/{id}/seats/{n}", request));
  }

  /** Another invite to this waiting table. Only the host may. */
  async invite(options: CallOptions = {}): Promise<string> {
    const made = await data(this.connection.api.POST("/v1/games/{id}/invites", this.bare(options)));
    return made.invite;
  }

  /** Offers or accepts the follow-up game, which the same token plays. */
  async rematch(options: CallOptions = {}): Promise<Table> {
    const request = this.bare(options);
    const { game } = await data(this.connection.api.POST("/v1/games/{id}/rematch", request));
    return new Table(this.connection, game.id);
  }

  /** Asks the bot for the rest of this turn, and waits for its answer. */
  async hint(body: Api.NewHint = {}, options: CallOptions = {}): Promise<Api.Hint> {
    const { api } = this.connection;
    const request = this.bare(options);
    let hint = await data(api.POST("/v1/games/{id}/hints", { ...request, body }));
    const params = { path: { id: this.id, hint: hint.id }, query: { wait: WAIT_SECONDS } };
    while (hint.status === "pending") {
      hint = await data(api.GET("/v1/games/{id}/hints/{hint}", { ...request, params }));
    }
    return hint;
  }

  /** Asks the bot to review the game, which must be over, and waits for its answer. */
  async review(options: CallOptions = {}): Promise<Api.Review> {
    const { api } = this.connection;
    let review = await data(api.POST("/v1/games/{id}/review", this.bare(options)));
    const request = this.at({ wait: WAIT_SECONDS }, options);
    while (review.status === "pending") {
      review = await data(api.GET("/v1/games/{id}/review", request));
    }
    return review;
  }

  habitats(seat: number, { signal }: CallOptions = {}): Promise<Api.Habitats> {
    const request = { params: { path: { id: this.id, n: seat } }, signal: signal ?? null };
    return data(this.connection.api.GET("/v1/games/{id}/seats/{n}/habitats", request));
  }

  frames(query: Query<"list_frames"> = {}, options: CallOptions = {}): Promise<Api.FramePage> {
    return data(this.connection.api.GET("/v1/games/{id}/frames", this.at(query, options)));
  }

  score(options: CallOptions = {}): Promise<Api.ScoreSheet> {
    const request = this.bare(options);
    return data(this.connection.api.GET("/v1/games/{id}/score", request));
  }

  events(query: Query<"list_events"> = {}, options: CallOptions = {}): Promise<Api.EventPage> {
    return data(this.connection.api.GET("/v1/games/{id}/events", this.at(query, options)));
  }

  record(options: CallOptions = {}): Promise<Api.GameRecord> {
    const request = this.bare(options);
    return data(this.connection.api.GET("/v1/games/{id}/record", request));
  }

  /** Erases the game. Only the host may. */
  async delete(options: CallOptions = {}): Promise<void> {
    await this.connection.api.DELETE("/v1/games/{id}", this.bare(options));
  }

  /**
   * Follows the game, and resumes after any lost connection. It goes on after the game's end, for
   * a rematch: leave the loop to close it. Its games have no `legal_moves`.
   */
  stream(options: StreamOptions = {}): AsyncGenerator<Message, void> {
    return follow(this.connection, this.id, options);
  }

  /**
   * Yields the game whenever this seat may move, so again at once if the turn was not ended.
   * It waits through outages, and ends when the game is over.
   */
  async *myTurns(
    options: CallOptions = {},
  ): AsyncGenerator<Api.Game & { legal_moves: Api.Move[] }, void> {
    let game = await this.get({}, options);
    if (game.you === null) {
      throw new HarmoniesError("forbidden", "Waiting for a turn needs the token of a seat.");
    }
    while (!isOver(game)) {
      if (isMyTurn(game)) yield { ...game, legal_moves: game.legal_moves ?? [] };
      game = await this.awaitTurn(options);
    }
  }

  private async awaitTurn(options: CallOptions): Promise<Api.Game> {
    for (let failures = 0; ; failures++) {
      try {
        return await this.get({ until: "my_turn", wait: WAIT_SECONDS }, options);
      } catch (error) {
        await backOff(error, failures, options.signal);
      }
    }
  }

  private bare({ signal }: CallOptions) {
    return { params: { path: { id: this.id } }, signal: signal ?? null };
  }

  private at<Fields>(query: Fields, { signal }: CallOptions) {
    return { params: { path: { id: this.id }, query }, signal: signal ?? null };
  }

  private change<Body>(body: Body, options: MoveOptions) {
    return {
      ...this.at({ legal_moves: true }, options),
      body: { ...body, expected_version: options.expectedVersion ?? null },
    };
  }
}
