import { Card } from "../parts/Card";
import { cardOf, isSpirit, useCatalog } from "../server/catalog";
import { t } from "../texts";
import { spiritText } from "../words";
import type { TurnControls } from "./turn";

interface Props {
  name: string;
  controls: TurnControls;
}

export function SpiritChoice({ name, controls: { choices, advised, play, uncover } }: Props) {
  const catalog = useCatalog();
  if (uncover) {
    return (
      <div class="spirit-choice covered">
        <p>{t("play.spiritsWait", { name })}</p>
        <button class="primary" onClick={uncover}>
          {t("play.showSpirits")}
        </button>
      </div>
    );
  }
  return (
    <div key="open" class="spirit-choice" tabIndex={-1}>
      {choices.spirits.map((move) => {
        const card = cardOf(catalog, move.card);
        const hinted = advised?.type === "choose_spirit" && advised.card === card.id;
        return (
          <div key={card.id}>
            <Card
              id={card.id}
              action={{ verb: t("card.choose"), run: () => play(move) }}
              look={hinted && "hinted"}
            />
            <p>{isSpirit(card) && spiritText(card)}</p>
          </div>
        );
      })}
    </div>
  );
}
