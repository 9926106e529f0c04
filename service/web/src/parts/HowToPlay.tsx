import { StackIcon } from "../art/Stack";
import { stackOf, useCatalog } from "../server/catalog";
import { Card } from "./Card";
import { Dialog } from "./Dialog";

const LANDSCAPES = [
  ["Trees", ["tree1", "tree2", "tree3"], "Leaves on up to two wood: 1, 3 or 7 points by height."],
  [
    "Mountains",
    ["mountain1", "mountain2", "mountain3"],
    "1, 3 or 7 points by height, but only beside another mountain.",
  ],
  ["Fields", ["field", "field"], "5 points for each separate patch of two or more."],
  [
    "Buildings",
    ["building"],
    "Brick on brick, wood or stone: 5 points if three different colors surround it.",
  ],
  [
    "Water",
    ["water", "water", "water"],
    "Side A: your best river scores more the longer it is. Side B: 5 points for each island that water cuts off.",
  ],
] as const;

const KEYS = [
  ["1–5", "take a space, then pick a token"],
  ["Arrows", "move over the board"],
  ["Enter", "place"],
  ["U", "undo"],
  ["H", "hint"],
  ["E", "end the turn"],
];

export function HowToPlay({ onClose }: { onClose: () => void }) {
  const catalog = useCatalog();
  return (
    <Dialog title="How to play" wide onClose={onClose}>
      <p>
        Build a small landscape and settle animals in it. Both earn points, and the most points win.
      </p>
      <div class="help">
        <section>
          <h3>Your turn</h3>
          <ol>
            <li>
              <b>Take the three tokens</b> of one space.
            </li>
            <li>
              <b>Place them</b> on your board. Lit cells show where they may go, and the points that
              they add. A small animal there means that its habitat would be complete.
            </li>
            <li>
              <b>Take an animal card</b> if you like. You can work on{" "}
              {catalog.limits.max_unfinished_cards} at a time.
            </li>
            <li>
              <b>End your turn.</b> Until then you can undo.
            </li>
          </ol>
          <h3>Animals</h3>
          <div class="help-card">
            <Card id="salmon" placed={1} />
            <p>
              Build a card’s pattern, turned any way and with exactly those heights. Then settle the
              animal on the cell with the cube; nothing can be built there afterwards. The card is
              worth its last filled number. A spirit settles once, and then adds its own way to
              score.
            </p>
          </div>
          <h3>The end</h3>
          <p>
            When a board has at most two empty cells, or the bag runs out, the round is played to
            its end. Alone, you play for suns.
          </p>
        </section>
        <section>
          <h3>Landscapes</h3>
          <ul class="help-landscapes">
            {LANDSCAPES.map(([name, terrains, text]) => (
              <li>
                <span>
                  {terrains.map((terrain) => (
                    <StackIcon stack={stackOf(catalog, terrain)} />
                  ))}
                </span>
                <p>
                  <b>{name}.</b> {text}
                </p>
              </li>
            ))}
          </ul>
          <h3>Keyboard</h3>
          <ul class="help-keys">
            {KEYS.map(([key, does]) => (
              <li>
                <kbd>{key}</kbd> {does}
              </li>
            ))}
          </ul>
        </section>
      </div>
      <div class="buttons">
        <button class="primary" onClick={onClose}>
          Got it
        </button>
      </div>
    </Dialog>
  );
}
