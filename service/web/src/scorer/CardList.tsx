import type { CardId, ScoredCard } from "harmonies-client";
import { useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { Card } from "../parts/Card";
import { Dialog } from "../parts/Dialog";
import { type AnyCard, cardOf, cubesOf, useCatalog } from "../server/catalog";

interface Props {
  cards: ScoredCard[];
  onChange: (cards: ScoredCard[]) => void;
}

/** The cards beside a physical board, each with the number of its cubes that were placed. */
export function CardList({ cards, onChange }: Props) {
  const catalog = useCatalog();
  const [picking, setPicking] = useState(false);
  function add(id: CardId) {
    onChange([...cards, { id, placed: 1 }]);
    setPicking(false);
  }
  return (
    <section class="panel card-list">
      <div class="heading-row">
        <h2>Cards</h2>
        <button onClick={() => setPicking(true)}>
          <Icon name="plus" /> Add a card
        </button>
      </div>
      {!cards.length && <p class="muted">Add each card that has a cube on the board.</p>}
      <ul class="card-grid">
        {cards.map(({ id, placed }, n) => {
          const card = cardOf(catalog, id);
          const full = placed === cubesOf(card);
          const set = (placed: number) =>
            onChange(placed ? cards.with(n, { id, placed }) : cards.toSpliced(n, 1));
          return (
            <li key={id}>
              <Card id={id} placed={placed} />
              <div class="stepper">
                <button
                  aria-label={placed > 1 ? `One ${card.name} fewer` : `Remove the ${card.name}`}
                  onClick={() => set(placed - 1)}
                >
                  <Icon name={placed > 1 ? "minus" : "close"} />
                </button>
                <b>{placed}</b>
                <button
                  aria-label={`One ${card.name} more`}
                  aria-disabled={full}
                  onClick={() => full || set(placed + 1)}
                >
                  <Icon name="plus" />
                </button>
              </div>
            </li>
          );
        })}
      </ul>
      {picking && (
        <CardPicker
          taken={cards.map(({ id }) => id)}
          onPick={add}
          onClose={() => setPicking(false)}
        />
      )}
    </section>
  );
}

interface PickerProps {
  taken: CardId[];
  onPick: (id: CardId) => void;
  onClose: () => void;
}

function CardPicker({ taken, onPick, onClose }: PickerProps) {
  const { animals, spirits } = useCatalog().cards;
  const grid = (cards: AnyCard[]) => (
    <div class="card-grid">
      {cards
        .filter(({ id }) => !taken.includes(id))
        .map(({ id }) => (
          <Card key={id} id={id} verb="Add" onPress={() => onPick(id)} />
        ))}
    </div>
  );
  return (
    <Dialog title="Add a card" wide onClose={onClose}>
      <p class="muted">
        Our pictures differ from the printed ones: go by the pattern and the points.
      </p>
      <h3>Animals</h3>
      {grid(animals)}
      <h3>Spirits</h3>
      {grid(spirits)}
    </Dialog>
  );
}
