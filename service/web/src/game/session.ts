/** One game, followed live. It knows nothing of how the game is drawn. */
import { type Game, type GameEvent, type Move, type Table, isMyTurn } from "harmonies-client";
import { server } from "../server/client";
import { type Keys, viewingToken } from "../server/keyring";

export interface SessionState {
  /** Has `legal_moves` whenever a seat of this browser is to move. */
  game?: Game;
  events: GameEvent[];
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
    readonly keys: Keys,
    private readonly onChange: () => void,
  ) {}

  /** As this seat sees it, or else as any of this browser's tokens does. */
  table(seat = -1): Table {
    return server().table(this.id, this.keys.tokens[seat] ?? viewingToken(this.keys));
  }

  holds(seat: number): boolean {
    return !!this.keys.tokens[seat];
  }

  async follow(): Promise<void> {
    const events: GameEvent[] = [];
    const onConnection = (connected: boolean) => this.set({ connected });
    const onReset = () => {
      events.length = 0;
      this.newest = undefined;
    };
    try {
      for await (const message of this.table().stream({
        after: 0,
        signal: this.signal,
        onConnection,
        onReset,
      })) {
        if (message.type === "event") {
          events.push(message.event);
        } else {
          this.set({ events: [...events] });
          this.hear(message.game);
          // While busy, the action's own answer is about to bring the legal moves.
          if (!this.state.busy) void this.show();
        }
      }
    } catch (lost) {
      this.set({ lost });
    }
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
    } catch (lost) {
      return this.set({ lost });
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
