import type { Language, MountainScoring } from "harmonies-client";
import { useState } from "preact/hooks";
import { Icon, type IconName } from "../art/Icon";
import { links } from "../routes";
import { type Key, LANGUAGES, language, t } from "../texts";
import { HowToPlay } from "./HowToPlay";
import { ThemeButton } from "./ThemeButton";

const PLACES: [string, IconName, Key][] = [
  [links.competitions, "cup", "competitions"],
  [links.ladder, "crown", "ladder"],
  [links.scorer, "sheet", "scorer"],
  [links.me, "person", "profile.own"],
];

interface Props {
  /** Whether the catalog has come, which the help is drawn from. */
  ready: boolean;
  mountains: MountainScoring | undefined;
  onLanguage: (language: Language) => void;
}

export function Header({ ready, mountains, onLanguage }: Props) {
  const [helping, setHelping] = useState(false);
  const next = LANGUAGES[LANGUAGES.indexOf(language) + 1] ?? "en";
  return (
    <header class="top">
      <a class="brand" href={links.home}>
        <img src="web/icon.svg" alt="" width="30" height="30" />
        <span>{t("game")}</span>
      </a>
      <nav aria-label={t("site")}>
        {PLACES.map(([href, icon, label]) => (
          <a class="button quiet" href={href} title={t(label)}>
            <Icon name={icon} />
            <span>{t(label)}</span>
          </a>
        ))}
        <button class="quiet" title={t("help")} disabled={!ready} onClick={() => setHelping(true)}>
          <Icon name="help" />
          <span>{t("help")}</span>
        </button>
        <button
          class="quiet"
          lang={next}
          aria-label={`${next.toUpperCase()}: ${t("language.switch", {}, next)}`}
          title={t("language", {}, next)}
          onClick={() => onLanguage(next)}
        >
          {next.toUpperCase()}
        </button>
        <ThemeButton />
      </nav>
      {helping && <HowToPlay mountains={mountains} onClose={() => setHelping(false)} />}
    </header>
  );
}
