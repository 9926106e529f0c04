import type { NewSeat, Profile, SeatSummary, Side } from "harmonies-client";
import { useState } from "preact/hooks";
import { Opener } from "../parts/Dialog";
import { ClockChoice, RatedSwitch, SideChoice, SpiritsSwitch } from "../parts/fields";
import { go, links } from "../routes";
import { ownRating, useCatalog } from "../server/catalog";
import { keepKeys } from "../server/keyring";
import { becomePlayer, savedPlayer } from "../server/player";
import { useAction } from "../server/requests";
import { StartFailure } from "../start/StartFailure";
import { RATED_CLOCK, typedName } from "../start/plan";
import { t } from "../texts";
import { playerName, seatName } from "../words";

export function ChallengeButton({ rival, primary }: { rival: Profile; primary?: boolean }) {
  const title = t("challenge.title", { name: playerName(rival) });
  return (
    <Opener label={t("challenge")} look={primary ? "primary" : undefined} title={title}>
      {() => <ChallengeForm rival={{ kind: "open", player_id: rival.id }} />}
    </Opener>
  );
}

/** For a game of the player's own that can have no rematch. A guest cannot be challenged. */
export function ChallengeRivals({ seats }: { seats: SeatSummary[] }) {
  const own = savedPlayer()?.id;
  if (!seats.some(({ player_id }) => player_id === own)) return null;
  return seats.map((seat, n) => {
    const [{ player_id, level }, rating] = [seat, ownRating(seat)];
    const bot: NewSeat | null =
      level && (rating ? { kind: "bot", rating } : { kind: "bot", level });
    const rival = bot ?? (player_id && player_id !== own && { kind: "open" as const, player_id });
    const title = t("challenge.title", { name: seatName(seats, n) });
    return (
      rival && (
        <Opener label={title} look="wrapping" title={title}>
          {() => <ChallengeForm rival={rival} />}
        </Opener>
      )
    );
  });
}

function ChallengeForm({ rival }: { rival: NewSeat }) {
  const catalog = useCatalog();
  const [side, setSide] = useState<Side>("A");
  const [spirits, setSpirits] = useState(false);
  const [rated, setRated] = useState(true);
  const [clock, setClock] = useState<number | null>(RATED_CLOCK);
  const turn_seconds = clock ?? (rated ? RATED_CLOCK : null);
  const action = useAction();

  async function send() {
    const player = await becomePlayer(catalog, typedName());
    const seats: NewSeat[] = [{ kind: "player" }, rival];
    const created = await player.createGame({ seats, side, spirits, rated, turn_seconds });
    keepKeys(created.game.id, { tokens: created.tokens, host: created.host_token });
    go(links.game(created.game.id));
  }

  return (
    <form class="new-game" onSubmit={action.onSubmit(send)}>
      <SideChoice value={side} onChange={setSide} />
      <ClockChoice needed={rated} value={turn_seconds} onChange={setClock} />
      <SpiritsSwitch value={spirits} onChange={setSpirits} />
      <RatedSwitch value={rated} onChange={setRated} />
      <StartFailure error={action.error} meanings={{ forbidden: "error.refused" }} />
      <button class="primary large" aria-disabled={action.busy}>
        {t("challenge.send")}
      </button>
    </form>
  );
}
