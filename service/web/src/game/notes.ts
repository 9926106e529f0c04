/** What the clock and resignations have done to the seats, in words that stay on the screen. */
import type { Game, GameEvent } from "harmonies-client";
import { useAnswer } from "../server/requests";
import { t } from "../texts";
import { seatName } from "../words";
import type { Session } from "./session";

const TOKENS_A_TURN = 3;

/** The seats that the clock has put out. It logs both events at the same moment. */
export function clockedOut(events: readonly GameEvent[]): number[] {
  return events.flatMap(({ type, seat, at }, n) => {
    const before = events[n - 1];
    const byClock = type === "resigned" && before?.type === "timed_out" && before.at === at;
    return byClock && seat !== null ? [seat] : [];
  });
}

/** The same for a game that is over. An archived one has only its record. */
export function useClockedOut(session: Session): number[] {
  const { archived, events } = session.state;
  const { value: record } = useAnswer(
    async (signal) => (archived ? session.table().record({ signal }) : undefined),
    [archived],
  );
  const timeouts = record?.resignations.filter(({ reason }) => reason === "timeout");
  return timeouts?.map(({ seat }) => seat) ?? clockedOut(events);
}

/** Whether a bot played or finished every turn of this person's. */
export function wasAbsent({ seats }: Game, index: number): boolean {
  const seat = seats[index];
  if (!seat?.timeouts) return false;
  return seat.bot_turns * TOKENS_A_TURN >= Object.values(seat.board).flat().length;
}

export function seatNotes(game: Game, outOfTime: number[]): string[] {
  return game.seats.flatMap(({ resigned, timeouts, bot_turns }, seat) => {
    const name = seatName(game.seats, seat);
    if (resigned && game.seats.length > 1) {
      const note = t(outOfTime.includes(seat) ? "note.outOfTime" : "note.resigned", { name });
      return [
        game.turn || (game.seats.length > 2 && bot_turns) ? `${note} ${t("note.standIn")}` : note,
      ];
    }
    if (resigned && outOfTime.includes(seat)) return [t("finish.reason.timeout")];
    if (bot_turns > 1 && wasAbsent(game, seat)) return [t("note.absent", { name })];
    return timeouts ? [t("note.timeouts", { name, n: timeouts })] : [];
  });
}
