/** One game, followed live. It knows nothing of how the game is drawn. */
import { type Game, type GameEvent, type Move, type Table, isMyTurn } from "harmonies-client";
import { failedWith, isOutage, pause, server } from "../server/client";
import { type Keys, forgetGame, viewingToken } from "../server/keyring";
import { ownProfile, savedPlayer } from "../server/player";
import { LOOK_MILLISECONDS, mayHoldConnection, untilTurnChanges } from "../server/tabs";

export interface SessionState {
  /** Has `legal_moves` whenever a seat of this browser is to move. */
  game?: Game;
  events: GameEvent[];
  /** The game has expired, and is shown from the archive, which has no events. */
  archived?: boolean;
  connected: boolean;
  /** A change is on its way to the server. */
  busy: boolean;
  /** What is left of the bot's advice for this turn. */
  hint?: Move[] | "thinking" | undefined;
  /** Why the last action failed. */
  error?: unknown;
  /** Why the game cannot be followed any more. */
  lost?: unknown;
}

export class Session {
  state: SessionState = { events: [], connected: true, busy: false };
  private readonly closing = new AbortController();
  private readonly signal = this.closing.signal;
  /** The newest game heard of, which may still lack its legal moves. */
  private newest: Game | undefined;

  constructor(
    readonly id: string,
    public keys: Keys,
    private readonly onChange: () => void,
  ) {}

  /** As this seat sees it, or else as any of this browser's tokens does. */
  table(seat = -1): Table {
    const token = this.tokenOf(seat) ?? viewingToken(this.keys) ?? savedPlayer()?.token;
    return server().table(this.id, token);
  }

  /** The seats that this browser plays. */
  get seats(): number[] {
    return [...(this.newest?.seats.keys() ?? [])].filter((seat) => this.holds(seat));
  }

  holds(seat: number): boolean {
    return !!this.tokenOf(seat);
  }

  /** A seat's own token or, for a seat that was taken on another device, the player's. */
  private tokenOf(seat: number): string | undefined {
    const [holder, player] = [this.newest?.seats[seat], savedPlayer()];
    const own = holder?.kind === "player" && holder.player_id === player?.id;
    return this.keys.tokens[seat] ?? (own ? player?.token : undefined);
  }

  async follow(): Promise<void> {
    const events: GameEvent[] = [];
    while (!this.signal.aborted && !this.state.archived) {
      try {
        await this.listen(events).catch((error: unknown) => this.recover(error));
      } catch (lost) {
        return this.set({ lost });
      }
    }
  }

  /** Adds to `events` for as long as this tab may hold a connection, or else just catches up. */
  private async listen(events: GameEvent[]): Promise<void> {
    const [listening, holding] = [untilTurnChanges(this.signal), mayHoldConnection()];
    const messages = this.table().stream({
      after: events.length,
      signal: listening.signal,
      onConnection: (connected) => this.set({ connected }),
      onReset: () => {
        events.length = 0;
        this.newest = undefined;
        listening.abort();
      },
    });
    try {
      for await (const message of messages) {
        if (message.type === "event") {
          events.push(message.event);
          continue;
        }
        this.set({ events: [...events] });
        this.hear(message.game);
        // While busy, the action's own answer is about to bring the legal moves.
        if (!this.state.busy) void this.show();
        if (!holding) break;
      }
      if (!holding) await pause(LOOK_MILLISECONDS, listening.signal);
    } finally {
      listening.abort();
    }
  }

  /** Throws the error unless there is another way to go on. */
  private async recover(error: unknown): Promise<void> {
    const { signal } = this;
    if (isOutage(error) && this.state.game) return this.set({ connected: false });
    if (failedWith(error, "not_found")) {
      const { count } = await this.table().frames({ limit: 1 }, { signal });
      const { frames } = await this.table().frames({ start: count - 1 }, { signal });
      this.newest = frames[0]?.game;
      return this.set({ game: this.newest, archived: true, connected: true });
    }
    if (!failedWith(error, "unauthenticated")) throw error;
    // The seat was left, or its device signed out.
    if (viewingToken(this.keys)) {
      forgetGame(this.id);
      this.keys = { tokens: [] };
    } else if (!savedPlayer() || (await ownProfile(signal))) throw error;
  }

  close(): void {
    this.closing.abort();
  }

  play(move: Move): Promise<void> {
    const { hint } = this.state;
    const advised = Array.isArray(hint) && sameMove(hint[0], move) ? hint.slice(1) : undefined;
    return this.change((table, expectedVersion) => table.move(move, { expectedVersion }), advised);
  }

  undo(): Promise<void> {
    return this.change((table, expectedVersion) => table.undo(1, { expectedVersion }));
  }

  resign(seat: number): Promise<void> {
    return this.change(() => this.table(seat).resign());
  }

  async askForHint(): Promise<void> {
    const { game, hint } = this.state;
    if (!game || hint === "thinking") return;
    this.set({ hint: "thinking", error: undefined });
    try {
      const answer = await this.table(game.turn?.seat).hint({}, { signal: this.signal });
      if (answer.version === this.state.game?.version) this.set({ hint: answer.moves });
      else if (game === this.state.game) this.set({ hint: undefined });
    } catch (error) {
      if (game.version === this.state.game?.version) this.set({ hint: undefined, error });
    }
  }

  dismissError(): void {
    this.set({ error: undefined });
  }

  private async change(send: (table: Table, version: number) => Promise<Game>, hint?: Move[]) {
    const { game, busy } = this.state;
    if (!game || busy) return;
    this.set({ busy: true, error: undefined });
    try {
      this.hear(await send(this.table(game.turn?.seat), game.version));
      await this.show(hint?.length ? hint : undefined);
    } catch (error) {
      this.set({ error });
    }
    this.set({ busy: false });
    await this.show();
  }

  /** Answers and the stream overtake each other, so only a game's version tells which is newer. */
  private hear(game: Game): void {
    const known = this.newest?.version ?? 0;
    if (game.version > known || (game.version === known && game.legal_moves)) this.newest = game;
  }

  private async show(hint?: Move[]): Promise<void> {
    try {
      while (this.newest && this.lacksMoves(this.newest)) {
        this.hear(await this.table(this.newest.turn?.seat).get({}, { signal: this.signal }));
      }
    } catch (error) {
      // After an outage the stream brings the game again.
      return this.set(isOutage(error) ? { connected: false } : { lost: error });
    }
    const game = this.newest;
    const shown = this.state.game;
    // After the server has lost moves, other moves can lead to the same version.
    const same = game?.version === shown?.version && game?.updated_at === shown?.updated_at;
    if (game && !same) this.set({ game, hint });
  }

  private lacksMoves(game: Game): boolean {
    const seat = game.turn?.seat;
    if (seat === undefined || !this.holds(seat) || !isMyTurn({ ...game, you: seat })) return false;
    return game.you !== seat || !game.legal_moves;
  }

  private set(change: Partial<SessionState>): void {
    this.state = { ...this.state, ...change };
    if (!this.signal.aborted) this.onChange();
  }
}

function sameMove(a: Move | undefined, b: Move): boolean {
  const fields = (move: object) =>
    Object.entries(move)
      .filter(([, value]) => value !== null)
      .sort()
      .join();
  return !!a && fields(a) === fields(b);
}
