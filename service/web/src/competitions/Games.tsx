import type { Competition, CompetitionGame } from "harmonies-client";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Notice } from "../parts/Notice";
import { winnersText } from "../parts/Outcome";
import { Menu } from "../parts/fields";
import { links } from "../routes";
import { server } from "../server/client";
import { usePlayers } from "../server/names";
import { useAnswer } from "../server/requests";
import { t } from "../texts";
import { Pager } from "./Pager";
import { MEANINGS, entrantName } from "./words";

const PAGE = 10;

interface Props {
  competition: Competition;
  /** What the organizer can do to a game. */
  control?: ((game: CompetitionGame, names: string[]) => ComponentChildren) | undefined;
}

export function Games({ competition, control }: Props) {
  const [place, setPlace] = useState<{ round?: number; cursor?: string }>({});
  const round = place.round ?? competition.round;
  const { latest: page, error } = useAnswer(
    (signal) =>
      server()
        .contest(competition.id)
        .games({ ...place, round, limit: PAGE }, { signal }),
    [competition, place],
  );
  const player = usePlayers(page?.games.flatMap(({ player_ids }) => player_ids) ?? []);
  const rounds = Array.from(
    { length: competition.round },
    (_, n) => [n + 1, t("competition.roundName", { n: n + 1 })] as const,
  );
  const cursor = page?.next_cursor;
  return (
    <section class="panel pairings">
      <h2>{t("profile.games")}</h2>
      {rounds.length > 1 && (
        <Menu
          label={t("ladder.show")}
          options={rounds}
          value={round}
          onChange={(round) => setPlace({ round })}
        />
      )}
      <ul class="players">
        {page?.games.map((game) => {
          const names = game.player_ids.map((id) =>
            entrantName({ player_id: id, name: player(id)?.name ?? "…" }),
          );
          return (
            <li>
              <span class="game-line">
                <a class="name" href={game.game_id ? links.game(game.game_id) : undefined}>
                  {names.join(", ")}
                </a>
                <small>{outcome(game, names)}</small>
              </span>
              {control?.(game, names)}
            </li>
          );
        })}
      </ul>
      <Notice error={error} meanings={MEANINGS} />
      <Pager
        first={!!place.cursor && (() => setPlace({ round }))}
        next={!!cursor && (() => setPlace({ round, cursor }))}
      />
    </section>
  );
}

function outcome(
  { status, totals, winners, decided_by }: CompetitionGame,
  names: string[],
): string {
  if (status === "playing") return t("list.state.playing");
  if (names.length === 1) return t("points", { n: totals?.[0] ?? 0 });
  return [
    winners?.length ? winnersText(winners, names) : t("competition.nobody"),
    totals?.join(" : "),
    decided_by && decided_by !== "play" && t(`competition.decidedBy.${decided_by}`),
  ]
    .filter(Boolean)
    .join(" · ");
}
