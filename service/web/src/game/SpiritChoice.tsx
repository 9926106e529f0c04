import { useState } from "preact/hooks";
import { Card } from "../parts/Card";
import { cardOf, isSpirit, useCatalog } from "../server/catalog";
import { spiritText } from "../words";
import type { TurnControls } from "./turn";

interface Props {
  name: string;
  /** Others look at this screen, and must not see the offer. */
  shared: boolean;
  controls: TurnControls;
}

export function SpiritChoice({ name, shared, controls: { choices, advised, play } }: Props) {
  const catalog = useCatalog();
  const [covered, setCovered] = useState(shared);
  if (covered) {
    return (
      <div class="spirit-choice covered">
        <p>Two spirits wait for {name}. Everyone else, look away.</p>
        <button class="primary" onClick={() => setCovered(false)}>
          Show my spirits
        </button>
      </div>
    );
  }
  return (
    <div class="spirit-choice">
      {choices.spirits.map((move) => {
        const card = cardOf(catalog, move.card);
        const hinted = advised?.type === "choose_spirit" && advised.card === card.id;
        return (
          <div key={card.id}>
            <Card id={card.id} verb="Choose" look={hinted && "hinted"} onPress={() => play(move)} />
            <p>{isSpirit(card) && spiritText(card)}</p>
          </div>
        );
      })}
    </div>
  );
}
