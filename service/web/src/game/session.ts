/** One game, followed live. It knows nothing of how the game is drawn. */
import type { Catalog, Game, GameEvent, Hint, Move, Table } from "harmonies-client";
import { isMyTurn } from "harmonies-client";
import { Objection } from "../server/advice";
import { failedWith, isOutage, pause, server } from "../server/client";
import { type Keys, forgetGame, viewingToken } from "../server/keyring";
import { ownProfile, savedPlayer } from "../server/player";
import { LOOK_MILLISECONDS, takeTurn } from "../server/tabs";
import { type Press, Presses, overlooksCube } from "./presses";

export interface SessionState {
  /** With all presses applied. Has `legal_moves` whenever a seat of this browser is to move. */
  game?: Game;
  events: GameEvent[];
  /** The game has expired, and is shown from the archive, which has no events. */
  archived?: boolean;
  connected: boolean;
  /** Goes up with each press and each change from elsewhere. A version can come back, after Undo. */
  step: number;
  /** A change is on its way to the server. */
  busy: boolean;
  /** What is left of the bot's advice for this turn. */
  hint?: Pick<Hint, "moves" | "reasons"> | "thinking" | undefined;
  /** Why the last action failed. */
  error?: unknown;
  /** Later presses were dropped with the one that failed. */
  dropped?: boolean;
  /** Why the game cannot be followed any more. */
  lost?: unknown;
}

/** Why presses failed after their game's screen was left, to be told on coming back. */
const untold = new Map<string, unknown>();

export class Session {
  state: SessionState = { events: [], connected: true, busy: false, step: 0 };
  private readonly closing = new AbortController();
  private readonly signal = this.closing.signal;
  /** The newest game heard of, which may still lack its legal moves. */
  private newest: Game | undefined;
  /** The game that the next press will be made on. */
  private saved: Game | undefined;
  private sending = Promise.resolve();
  readonly presses: Presses;

  constructor(
    readonly id: string,
    public keys: Keys,
    catalog: Catalog,
    private readonly onChange: () => void,
  ) {
    this.presses = new Presses(catalog);
    this.state.error = untold.get(id);
    untold.delete(id);
  }

  /** Lags behind the version of `state.game` while presses wait. */
  get savedVersion(): number | undefined {
    return this.saved?.version;
  }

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
    const { holding, turn: listening } = takeTurn("game", this.signal);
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
      this.saved = this.newest = frames[0]?.game;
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

  play(move: Move): void {
    const { game, hint } = this.state;
    if (!game) return;
    const followed = typeof hint === "object" && sameMove(hint.moves[0], move) && hint.moves[1];
    this.presses.add(move, game);
    this.pressed(followed ? { ...hint, moves: hint.moves.slice(1) } : undefined);
  }

  undo(): void {
    this.presses.addUndo();
    this.pressed(undefined);
  }

  /** Resigns, claims or calls off, once the presses before it are in. */
  async end(request: () => Promise<Game | void>): Promise<void> {
    await this.sending;
    this.dismissError();
    try {
      this.hear((await request()) ?? (await this.table().get()));
      await this.show();
    } catch (error) {
      this.set({ error });
    }
  }

  async askForHint(): Promise<void> {
    const { game, hint } = this.state;
    if (!game || hint === "thinking") return;
    const stillWanted = () =>
      this.state.hint === "thinking" && this.state.game?.version === game.version;
    this.set({ hint: "thinking", error: undefined });
    await this.sending;
    try {
      const answer = await this.table(game.turn?.seat).hint({}, { signal: this.signal });
      if (stillWanted()) this.set({ hint: answer.version === game.version ? answer : undefined });
    } catch (error) {
      if (stillWanted()) this.set({ hint: undefined, error });
    }
  }

  dismissError(): void {
    this.set({ error: undefined, dropped: false });
  }

  private pressed(hint: SessionState["hint"]): void {
    const idle = !this.state.busy;
    this.draw({ hint, error: undefined, dropped: false, step: this.state.step + 1 });
    if (idle) this.sending = this.sendPresses();
  }

  /** It goes on after the screen is left, and the tab asks before it closes meanwhile. */
  private async sendPresses(): Promise<void> {
    const { presses } = this;
    const warn = (closing: Event) => closing.preventDefault();
    addEventListener("beforeunload", warn);
    try {
      while (presses.waiting[0] && this.saved) {
        this.saved = await this.send(presses.waiting[0], this.saved);
        presses.waiting.shift();
        this.draw();
      }
    } catch (failure) {
      await this.complete();
      const told = presses.explain(failure, this.saved, this.newest);
      if (this.signal.aborted) untold.set(this.id, told.error);
      this.saved = this.newest ?? this.saved;
      presses.clear();
      this.draw({ ...told, hint: undefined, step: this.state.step + 1 });
    }
    removeEventListener("beforeunload", warn);
    await this.show();
  }

  private async send(press: Press, saved: Game): Promise<Game> {
    if (overlooksCube(press, saved)) throw new Objection("play.heldBack");
    const [{ move }, table] = [press, this.table(saved.turn?.seat)];
    const options = { expectedVersion: saved.version };
    const answer = await (move ? table.move(move, options) : table.undo(1, options));
    this.hear(answer);
    if (move?.type !== "end_turn") return answer;
    // On a shared screen the next seat's moves come with another token.
    await this.complete();
    return this.newest ?? answer;
  }

  private draw(change?: Partial<SessionState>): void {
    const { presses, saved } = this;
    this.set({ game: saved && presses.after(saved), busy: presses.waiting.length > 0, ...change });
  }

  /** Answers and the stream overtake each other, so only a game's version tells which is newer. */
  private hear(game: Game): void {
    const known = this.newest?.version ?? 0;
    if (game.version > known || (game.version === known && game.legal_moves)) this.newest = game;
  }

  private async show(): Promise<void> {
    if (!(await this.complete())) return;
    const { newest, saved } = this;
    if (!newest || newest === saved || this.state.busy) return;
    // After the server has lost moves, other moves can lead to the same version.
    const same = newest.version === saved?.version && newest.updated_at === saved.updated_at;
    this.saved = newest;
    if (!same) this.presses.clear();
    this.draw(same ? {} : { hint: undefined, step: this.state.step + 1 });
  }

  /** Fetches the newest game's legal moves, if it lacks them. False if that failed. */
  private async complete(): Promise<boolean> {
    try {
      while (this.newest && this.lacksMoves(this.newest)) {
        this.hear(await this.table(this.newest.turn?.seat).get({}, { signal: this.signal }));
      }
      return true;
    } catch (error) {
      // After an outage the stream brings the game again.
      this.set(isOutage(error) ? { connected: false } : { lost: error });
      return false;
    }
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
