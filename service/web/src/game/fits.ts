/** Where each card is nearest to fitting on a seat's board, as the server finds it. */
import type { CardId, Game, PlaceToken } from "harmonies-client";
import { useState } from "preact/hooks";
import type { Fit } from "../parts/Card";
import { useAnswer } from "../server/requests";
import type { Session } from "./session";

export type Fits = ReturnType<typeof useFits>;

export function useFits(session: Session, game: Game, index: number | undefined) {
  const [pointed, setPointed] = useState<CardId>();
  const seat = game.seats[index ?? -1];
  const { value } = useAnswer(
    async (signal) =>
      index === undefined ? undefined : session.table().habitats(index, { signal }),
    [session.savedVersion, index, session.state.connected],
  );

  function of(id: CardId): Fit | undefined {
    const found = value?.cards.find(({ card }) => card === id);
    const onPoint = (on: boolean) => setPointed(on ? id : undefined);
    return seat && found && { site: found.sites[0], seat, side: game.options.side, onPoint };
  }

  /** A held card with a site that lacks only this token. */
  function completedBy({ cell, color }: PlaceToken): CardId | undefined {
    const held = value?.version === game.version ? value.cards : [];
    return held.find(
      ({ card, sites }) =>
        seat?.cards.some(({ id }) => id === card) &&
        sites.some(
          ({ missing: [only, ...more] }) =>
            !more.length && only?.cell === cell && only.color === color,
        ),
    )?.card;
  }
  return { of, completedBy, pointedSite: pointed && of(pointed)?.site };
}
