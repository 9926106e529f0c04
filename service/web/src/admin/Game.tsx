import type { Game as Shown } from "harmonies-client";
import { useState } from "preact/hooks";
import { SeatPanel } from "../game/SeatPanel";
import { Dialog } from "../parts/Dialog";
import { Loading, Notice } from "../parts/Notice";
import { TextField } from "../parts/fields";
import { useAnswer } from "../server/requests";
import { language, t } from "../texts";
import { optionsText, seatName } from "../words";
import { Act } from "./Act";
import { MEANINGS, admin } from "./session";

/** A button that shows a game as it stands. */
export function OpenGame({ id }: { id: string }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button onClick={() => setOpen(true)}>{t("admin.openGame")}</button>
      {open && (
        <Dialog wide title={t("admin.game", { id })} onClose={() => setOpen(false)}>
          <Game id={id} />
        </Dialog>
      )}
    </>
  );
}

export function GameById() {
  const [typed, setTyped] = useState("");
  const id = typed.match(/[0-9a-f]{24}/)?.[0];
  return (
    <>
      <TextField label={t("admin.gameId")} value={typed} onChange={setTyped} />
      {id && <Game key={id} id={id} />}
    </>
  );
}

function Game({ id }: { id: string }) {
  const { value, error, again } = useAnswer((signal) => admin().getGame(id, { signal }), []);
  const meanings = { ...MEANINGS, forbidden: "admin.secret" } as const;
  if (error) return <Notice error={error} meanings={meanings} retry={again} />;
  return value ? <Boards game={value} onChange={again} /> : <Loading />;
}

function Boards({ game, onChange }: { game: Shown; onChange: () => void }) {
  const { id, seats, options, status, turn, updated_at } = game;
  const names = seats.map((_, n) => seatName(seats, n));
  return (
    <div class="question">
      <small>
        {status} · {new Date(updated_at).toLocaleString(language)} · {optionsText(options)}
      </small>
      {seats.map((seat, n) => (
        <SeatPanel
          brief
          name={names[n]!}
          seat={seat}
          side={options.side}
          active={n === turn?.seat}
        />
      ))}
      <div class="buttons">
        <Act
          action="annul"
          target={`${names.join(", ")} (${id})`}
          act={(reason) => admin().annulGame(id, reason).then(onChange)}
        />
      </div>
    </div>
  );
}
