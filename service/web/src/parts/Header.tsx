import { useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { links } from "../routes";
import { HowToPlay } from "./HowToPlay";
import { ThemeButton } from "./ThemeButton";

/** `ready` tells whether the catalog has come, which the help is drawn from. */
export function Header({ ready }: { ready: boolean }) {
  const [helping, setHelping] = useState(false);
  return (
    <header class="top">
      <a class="brand" href={links.home}>
        <img src="web/icon.svg" alt="" width="30" height="30" />
        Harmonies
      </a>
      <nav aria-label="Site">
        <a class="button quiet" href={links.scorer}>
          <Icon name="sheet" />
          <span class="wide-only">Score a board</span>
        </a>
        <button class="quiet" disabled={!ready} onClick={() => setHelping(true)}>
          <Icon name="help" />
          <span class="wide-only">How to play</span>
        </button>
        <ThemeButton />
      </nav>
      {helping && <HowToPlay onClose={() => setHelping(false)} />}
    </header>
  );
}
