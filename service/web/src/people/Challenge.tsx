import type { NewSeat, Profile, Side } from "harmonies-client";
import { useState } from "preact/hooks";
import { Dialog } from "../parts/Dialog";
import { ClockChoice, SideChoice, Switch } from "../parts/fields";
import { go, links } from "../routes";
import { useCatalog } from "../server/catalog";
import { keepKeys } from "../server/keyring";
import { becomePlayer, savedPlayer } from "../server/player";
import { useAction } from "../server/requests";
import { StartFailure } from "../start/StartFailure";
import { RATED_CLOCK, ownName } from "../start/plan";
import { t } from "../texts";
import { playerName } from "../words";

export function ChallengeButton({ rival, primary }: { rival: Profile; primary?: boolean }) {
  const [open, setOpen] = useState(false);
  const title = t("challenge.title", { name: playerName(rival) });
  return (
    <>
      <button class={primary ? "primary" : undefined} title={title} onClick={() => setOpen(true)}>
        {t("challenge")}
      </button>
      {open && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          <ChallengeForm rival={rival} />
        </Dialog>
      )}
    </>
  );
}

function ChallengeForm({ rival }: { rival: Profile }) {
  const catalog = useCatalog();
  const [side, setSide] = useState<Side>("A");
  const [spirits, setSpirits] = useState(false);
  const [rated, setRated] = useState(true);
  const [clock, setClock] = useState<number | null>(RATED_CLOCK);
  const turn_seconds = clock ?? (rated ? RATED_CLOCK : null);
  const action = useAction();

  async function send() {
    const player = await becomePlayer(catalog, savedPlayer() ? "" : ownName());
    const seats: NewSeat[] = [{ kind: "player" }, { kind: "open", player_id: rival.id }];
    const created = await player.createGame({ seats, side, spirits, rated, turn_seconds });
    keepKeys(created.game.id, { tokens: created.tokens, host: created.host_token });
    go(links.game(created.game.id));
  }

  return (
    <form class="new-game" onSubmit={action.onSubmit(send)}>
      <SideChoice value={side} onChange={setSide} />
      <ClockChoice needed={rated} value={turn_seconds} onChange={setClock} />
      <Switch
        label={t("new.spirits")}
        note={t("new.spiritsNote")}
        value={spirits}
        onChange={setSpirits}
      />
      <Switch label={t("new.rated")} note={t("new.ratedNote")} value={rated} onChange={setRated} />
      <StartFailure error={action.error} meanings={{ forbidden: "error.refused" }} />
      <button class="primary large" aria-disabled={action.busy}>
        {t("challenge.send")}
      </button>
    </form>
  );
}
