import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { TurnControls } from "./turn";

/** Brings the part of the table that is needed next into view, and under the keyboard. */
export function useAttention(table: RefObject<HTMLElement | null>, controls: TurnControls): void {
  const { piece, advised } = controls;
  const part = neededPart(controls);
  useLayoutEffect(() => {
    const element = part && table.current?.querySelector(part);
    if (!element || document.querySelector("dialog[open]")) return;
    element.scrollIntoView({ block: "nearest" });
    // Someone who steps through a hint stays on its button.
    if (advised || !piece || document.activeElement?.closest(".board")) return;
    element.querySelector<SVGElement>('[tabindex="0"]')?.focus({ preventScroll: true });
  }, [part, piece]);
}

function neededPart({ choices, advised, swapping, piece }: TurnControls): string | undefined {
  if (choices.spirits.length) return ".spirit-choice";
  if (swapping || advised?.type === "take_card") return ".market";
  if (piece) return ".own";
  return choices.spaces.length || choices.cards.length ? ".market" : undefined;
}
