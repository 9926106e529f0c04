import type { AnimalId, Color, Game } from "harmonies-client";
import { StackArt } from "../art/Stack";
import { Card, type Fit } from "../parts/Card";
import { classes } from "../parts/classes";
import { t } from "../texts";
import { tokensText } from "../words";
import type { TurnControls } from "./turn";

const ON_THE_DISH = ["translate(0 -9)", "translate(-21 20)", "translate(21 20)"];

interface Props extends Pick<Game, "spaces" | "row"> {
  /** Left out, it is only to look at. */
  controls?: TurnControls | undefined;
  fitOf?: ((card: AnimalId) => Fit | undefined) | undefined;
}

/** The middle of the table: the spaces with their tokens, and the row of cards. */
export function Market({ spaces, row, controls, fitOf }: Props) {
  return (
    <section class="market" aria-label={t("play.market")}>
      <div class="spaces">
        {spaces.map((tokens, space) => (
          <Space tokens={tokens} space={space} controls={controls} />
        ))}
      </div>
      <div class="row">
        {row.map((id) => (
          <RowCard key={id} id={id} controls={controls} fit={fitOf?.(id)} />
        ))}
      </div>
    </section>
  );
}

function Space({
  tokens,
  space,
  controls,
}: { tokens: Color[]; space: number } & Pick<Props, "controls">) {
  const label = t("play.space", { n: space + 1, tokens: tokensText(tokens) || t("empty") });
  const dish = (
    <svg viewBox="-50 -46 100 92" aria-hidden="true">
      <ellipse class="dish" rx="48" ry="44" />
      <text class="space-number" x="-32" y="-14">
        {space + 1}
      </text>
      {tokens.map((color, n) => (
        <g transform={ON_THE_DISH[n]}>
          <StackArt stack={[color]} />
        </g>
      ))}
    </svg>
  );
  if (!controls)
    return (
      <div class="space" role="img" aria-label={label}>
        {dish}
      </div>
    );
  const { choices, advised, play } = controls;
  const move = choices.spaces.find((choice) => choice.space === space);
  const hinted = advised?.type === "take_tokens" && advised.space === space;
  return (
    <button
      class={classes("space", move && "available", hinted && "hinted")}
      aria-label={label}
      aria-disabled={!move}
      onClick={() => play(move)}
    >
      {dish}
    </button>
  );
}

function RowCard({
  id,
  controls,
  fit,
}: { id: AnimalId; fit: Fit | undefined } & Pick<Props, "controls">) {
  if (!controls) return <Card id={id} />;
  const { choices, swapping, advised, play } = controls;
  const swapHinted = advised?.type === "end_turn" && advised.discard === id;
  const hinted = swapHinted || (advised?.type === "take_card" && advised.card === id);
  const swaps = swapping || swapHinted;
  const move = swaps
    ? choices.swaps.find(({ discard }) => discard === id)
    : choices.cards.find(({ card }) => card === id);
  return (
    <Card
      id={id}
      action={move && { verb: t(swaps ? "card.swap" : "card.take"), run: () => play(move) }}
      careful={!swaps}
      fit={fit}
      look={hinted ? "hinted" : swapping && "swappable"}
    />
  );
}
