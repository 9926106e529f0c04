/** Screens live in the URL's fragment, which is never sent, so an invite reaches no log. */
import { useEffect, useState } from "preact/hooks";
import { language, t } from "./texts";

export const links = {
  home: "#/",
  scorer: "#/score",
  me: "#/me",
  ladder: "#/leaderboard",
  player: (id: string) => `#/player/${id}`,
  competitions: "#/competitions",
  competition: (id: string, invite?: string) => under(`#/competition/${id}`, invite),
  match: (kind: "quick" | "rated") => `#/match/${kind}`,
  review: (id: string, turn?: number) => under(`#/review/${id}`, turn),
  game: (id: string) => `#/game/${id}`,
  replay: (id: string, frame?: number) => under(`#/replay/${id}`, frame),
  join: (id: string, invite?: string) => under(`#/join/${id}`, invite),
};

function under(link: string, part: string | number | undefined): string {
  return part ? `${link}/${part}` : link;
}

/** Stopping at any other character forgives the full stop that a chat adds to a link. */
export function routeOf(fragment: string) {
  const [screen, id, ...rest] = /^#\/([\w/-]+)/.exec(fragment)?.[1]?.split("/") ?? [];
  return { screen, id, rest };
}

export function go(link: string): void {
  location.hash = link;
}

export function absolute(link: string): string {
  return location.origin + location.pathname + link;
}

export function useFragment(): string {
  const [fragment, setFragment] = useState(location.hash);
  useEffect(() => {
    const follow = () => setFragment(location.hash);
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return fragment;
}

/** Keeps a place within the screen in the address, for a reload. Back still leaves the screen. */
export function usePlace(link: string): void {
  useEffect(() => {
    const here = location.hash;
    // Safari throws after 100 replacements in 10 seconds, which a slider would reach.
    const timer = setTimeout(
      () => here === location.hash && history.replaceState(null, "", link),
      150,
    );
    return () => clearTimeout(timer);
  }, [link]);
}

const titles = { news: "", screen: "" };

/** `news` comes first in the tab's title, on whatever screen. */
export function useTitle(title: string, part: keyof typeof titles = "screen"): void {
  useEffect(() => {
    titles[part] = title;
    document.title = [titles.news, titles.screen, t("game")].filter(Boolean).join(" · ");
  }, [title, language]);
}
