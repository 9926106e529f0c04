import type { Game } from "harmonies-client";
import { useLayoutEffect } from "preact/hooks";
import type { TurnControls } from "./turn";

/** One-key shortcuts. Everything that they do has a button too. */
export function useShortcuts(game: Game, controls: TurnControls): void {
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent) {
      const modified = event.ctrlKey || event.metaKey || event.altKey;
      if (modified || event.repeat || document.querySelector("dialog[open]")) return;
      // On a layout without Latin letters, such as the Russian one, the key's place counts.
      const key = (
        /^[ -~]$/.test(event.key) ? event.key : event.code.replace("Key", "")
      ).toLowerCase();
      if (key === "u") controls.undo?.();
      else if (key === "h") controls.hint?.();
      else if (key === "e") controls.end?.();
      else if (/^[1-9]$/.test(key)) {
        const index = Number(key) - 1;
        const color = game.turn?.hand[index];
        if (color) controls.pick(color);
        else controls.play(controls.choices.spaces.find(({ space }) => space === index));
      }
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}
