/** The names of players whom an answer gives only by id. */
import type { Profile, SeatSummary } from "harmonies-client";
import { failedWith, server } from "./client";
import { useAnswer } from "./requests";

const profiles = new Map<string, Profile | null>();

/** Gives the look-up, which knows nobody who is deleted or has yet to be fetched. */
export function usePlayers(ids: (string | null)[]): (id: string | null) => Profile | undefined {
  const wanted = [...new Set(ids.filter((id) => id !== null))];
  useAnswer((signal) => Promise.all(wanted.map((id) => learn(id, signal))), [wanted.join()]);
  return (id) => profiles.get(id ?? "") ?? undefined;
}

/** The seats, with a name on each that is kept for a challenged player. */
export function useChallengedNames(seats: SeatSummary[]): SeatSummary[] {
  const player = usePlayers(
    seats.map(({ kind, player_id }) => (kind === "open" ? player_id : null)),
  );
  return seats.map((seat) =>
    seat.kind === "open" ? { ...seat, name: player(seat.player_id)?.name ?? null } : seat,
  );
}

async function learn(id: string, signal: AbortSignal): Promise<void> {
  if (profiles.has(id)) return;
  try {
    profiles.set(id, await server().getPlayer(id, { signal }));
  } catch (error) {
    if (!failedWith(error, "not_found")) throw error;
    profiles.set(id, null);
  }
}
