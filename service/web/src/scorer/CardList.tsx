import type { CardId, ScoredCard } from "harmonies-client";
import { useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { Card } from "../parts/Card";
import { Dialog } from "../parts/Dialog";
import { Notes } from "../parts/Notice";
import { TextField } from "../parts/fields";
import { type AnyCard, cardOf, cubesOf, isSpirit, useCatalog } from "../server/catalog";
import { type Key, LANGUAGES, t } from "../texts";
import { cardText } from "../words";

interface Props {
  cards: ScoredCard[];
  warnings: string[];
  onChange: (cards: ScoredCard[]) => void;
}

/** The cards beside a physical board, each with the number of its cubes that were placed. */
export function CardList({ cards, warnings, onChange }: Props) {
  const catalog = useCatalog();
  const [picking, setPicking] = useState(false);
  function add(id: CardId) {
    onChange([...cards, { id, placed: 1 }]);
    setPicking(false);
  }
  return (
    <section class="panel card-list">
      <div class="heading-row">
        <h2>{t("cards")}</h2>
        <button onClick={() => setPicking(true)}>
          <Icon name="plus" /> {t("scorer.addCard")}
        </button>
      </div>
      <Notes notes={warnings} />
      {!cards.length && <p class="muted">{t("scorer.noCards")}</p>}
      <ul class="card-grid">
        {cards.map(({ id, placed }, n) => {
          const card = cardOf(catalog, id);
          const full = placed === cubesOf(card);
          // A spirit that never settled still changes a solo game's suns.
          const least = isSpirit(card) ? 0 : 1;
          const set = (placed: number) =>
            onChange(placed >= least ? cards.with(n, { id, placed }) : cards.toSpliced(n, 1));
          return (
            <li key={id}>
              <Card id={id} placed={placed} />
              <div class="stepper">
                <button
                  aria-label={t(placed > least ? "scorer.fewer" : "scorer.removeCard", {
                    card: card.name,
                  })}
                  data-repeats={placed > least || undefined}
                  onClick={() => set(placed - 1)}
                >
                  <Icon name={placed > least ? "minus" : "close"} />
                </button>
                <b>{placed}</b>
                <button
                  aria-label={t("scorer.moreCubes", { card: card.name })}
                  data-repeats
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
  const [search, setSearch] = useState("");
  const words = plain(search).split(/[\s,]+/);
  const matching = (cards: AnyCard[]) =>
    cards.filter(
      (card) => !taken.includes(card.id) && words.every((word) => searchable(card).includes(word)),
    );
  const hasSpirit = spirits.some(({ id }) => taken.includes(id));
  const groups = [
    [t("category.animals"), matching(animals)],
    [t("new.spirits"), hasSpirit ? [] : matching(spirits)],
  ] as const;
  return (
    <Dialog title={t("scorer.addCard")} wide onClose={onClose}>
      <TextField
        label={t("scorer.search")}
        value={search}
        onChange={setSearch}
        autofocus={matchMedia("(pointer: fine)").matches}
      />
      <p class="muted">{t("scorer.pictures")}</p>
      {groups.map(
        ([heading, cards]) =>
          cards.length > 0 && (
            <>
              <h3>{heading}</h3>
              <div class="card-grid">
                {cards.map(({ id }) => (
                  <Card key={id} id={id} action={{ verb: t("card.add"), run: () => onPick(id) }} />
                ))}
              </div>
            </>
          ),
      )}
      <p role="status">
        {groups.every(([, cards]) => !cards.length) && t("scorer.noMatch")}{" "}
        {hasSpirit && t("scorer.oneSpirit")}
      </p>
    </Dialog>
  );
}

const CATEGORIES: Record<string, Key> = {
  tree: "category.trees",
  mountain: "category.mountains",
  field: "category.fields",
  building: "category.buildings",
  water: "category.water",
};

/** Its text, its points as they are printed, and in every language its kind and its landscapes. */
function searchable(card: AnyCard): string {
  const kinds: Key[] = isSpirit(card) ? ["new.spirits"] : ["category.animals"];
  const landscapes = card.habitat.flatMap(
    ({ terrain }) => CATEGORIES[terrain.replace(/\d/, "")] ?? [],
  );
  const words = [...kinds, ...landscapes].flatMap((key) =>
    LANGUAGES.map((each) => t(key, {}, each)),
  );
  const scale = !isSpirit(card)
    ? card.points
    : card.scoring.per === "group"
      ? card.scoring.points_by_size
      : Object.values(card.scoring.points);
  return plain(
    [cardText(card), card.id, scale.join("/"), scale.toReversed().join("/"), ...words].join(" "),
  );
}

/** Without case and marks, so that a search need not have them. */
function plain(text: string): string {
  return text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
}
