/** The player's games, kept current on every screen. */
import { type ComponentChildren, createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { routeOf, useTitle } from "../routes";
import { useFeed } from "../server/feed";
import { usePlayer } from "../server/player";
import { useAnswer } from "../server/requests";
import { t } from "../texts";
import { type OwnGame, isCall, ownGames } from "./ownGames";

/** The feed tells of the player's games at once. This is for seats that only the browser holds. */
const REFRESH_MILLISECONDS = { list: 8000, elsewhere: 30_000 };

const OwnGames = createContext({
  games: [] as OwnGame[],
  /** Those that call for the player, but for the one in view and those put off. */
  calls: [] as OwnGame[],
  error: undefined as unknown,
  again() {},
  putOff() {},
});
export const useOwnGames = () => useContext(OwnGames);

export function OwnGamesProvider({
  fragment,
  children,
}: {
  fragment: string;
  children: ComponentChildren;
}) {
  const { screen, id } = routeOf(fragment);
  const every = REFRESH_MILLISECONDS[screen ? "elsewhere" : "list"];
  const {
    latest: games = [],
    error,
    again,
  } = useAnswer(ownGames, [usePlayer()?.id, fragment], every);
  const [dismissed, setDismissed] = useState<string[]>([]);
  useFeed(again);

  const all = games.filter((own) => isCall(own) && own.game.id !== id);
  useTitle(all[0] ? `(${all.length}) ${t(`list.state.${all[0].state}`)}` : "", "news");
  const nameOf = ({ game, state }: OwnGame) => [game.id, state, game.turn_number].join();
  // The start screen has the whole list.
  const calls = screen ? all.filter((call) => !dismissed.includes(nameOf(call))) : [];
  const putOff = () => setDismissed(all.map(nameOf));
  return (
    <OwnGames.Provider value={{ games, calls, error, again, putOff }}>{children}</OwnGames.Provider>
  );
}
