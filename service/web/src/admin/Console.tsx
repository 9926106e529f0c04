import { useState } from "preact/hooks";
import { Notice } from "../parts/Notice";
import { Choice } from "../parts/fields";
import { useAction } from "../server/requests";
import { t } from "../texts";
import { GameById } from "./Game";
import { Log, Reports, Search } from "./Lists";
import { Player } from "./Player";
import { MEANINGS, close, isOpen, open } from "./session";

const TABS = ["reports", "search", "game", "log"] as const;
type Tab = (typeof TABS)[number];

export function Console() {
  const [opened, setOpened] = useState(isOpen);
  const [tab, setTab] = useState<Tab>("reports");
  const [playerId, setPlayerId] = useState<string>();
  if (!opened) return <KeyForm onOpen={() => setOpened(true)} />;
  function leave() {
    close();
    setOpened(false);
  }
  return (
    <div class="people console">
      <section class="panel">
        <div class="heading-row">
          <h1>{t("admin.title")}</h1>
          <button onClick={leave}>{t("admin.leave")}</button>
        </div>
        <Choice<Tab>
          label={t("admin.show")}
          options={TABS.map((each) => [each, t(`admin.tab.${each}`)] as const)}
          value={tab}
          onChange={setTab}
        />
        {tab === "reports" && <Reports onPlayer={setPlayerId} />}
        {tab === "search" && <Search onPlayer={setPlayerId} />}
        {tab === "game" && <GameById />}
        {tab === "log" && <Log />}
      </section>
      {playerId && <Player key={playerId} id={playerId} />}
    </div>
  );
}

function KeyForm({ onOpen }: { onOpen: () => void }) {
  const [typed, setTyped] = useState("");
  const { busy, error, onSubmit } = useAction();
  return (
    <form class="panel narrow" onSubmit={onSubmit(() => open(typed).then(onOpen))}>
      <h1>{t("admin.title")}</h1>
      <label class="field">
        <span>{t("admin.key")}</span>
        <input
          type="password"
          autocomplete="off"
          required
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
      </label>
      <p class="muted">{t("admin.keyNote")}</p>
      <Notice error={error} meanings={MEANINGS} />
      <div class="buttons">
        <button class="primary" disabled={busy}>
          {t("admin.enter")}
        </button>
      </div>
    </form>
  );
}
