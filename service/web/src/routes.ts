/** Screens live in the URL's fragment, which is never sent, so an invite reaches no log. */
import { useEffect, useState } from "preact/hooks";
import { language, t } from "./texts";

export const links = {
  home: "#/",
  scorer: "#/score",
  me: "#/me",
  ladder: "#/leaderboard",
  player: (id: string) => `#/player/${id}`,
  review: (id: string) => `#/review/${id}`,
  game: (id: string) => `#/game/${id}`,
  replay: (id: string) => `#/replay/${id}`,
  join: (id: string, invite?: string) => `#/join/${id}${invite ? `/${invite}` : ""}`,
};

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

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · ${t("game")}`;
  }, [title, language]);
}
