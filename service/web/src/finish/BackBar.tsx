import type { Game } from "harmonies-client";
import type { ComponentChildren } from "preact";
import { links } from "../routes";
import { t } from "../texts";
import { optionsText } from "../words";

interface Props {
  title: string;
  game: Game;
  children?: ComponentChildren;
}

export function BackBar({ title, game, children }: Props) {
  return (
    <div class="game-bar">
      <h1>{title}</h1>
      <span class="options">{optionsText(game.options)}</span>
      {children}
      <a class="button quiet" href={links.game(game.id)}>
        {t("finish.back")}
      </a>
    </div>
  );
}
