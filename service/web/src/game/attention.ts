import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { TurnControls } from "./turn";

const NEXT_TO_PRESS = [".covered button", ".spirit-choice", ".space.available", ".end-turn"];

/** Brings the part of the table that is needed next into view, and under the keyboard. */
export function useAttention(
  table: RefObject<HTMLElement | null>,
  controls: TurnControls,
  version: number,
): void {
  const { piece, advised } = controls;
  const part = neededPart(controls);
  const dockHeight = useDockHeight(table);
  useLayoutEffect(() => {
    table.current?.style.setProperty("--dock-height", `${dockHeight}px`);
    const element = part && table.current?.querySelector(part);
    if (!element || document.querySelector("dialog[open]")) return;
    element.scrollIntoView({ block: "nearest" });
    // Someone who steps through a hint stays on its button.
    if (advised || !piece || document.activeElement?.closest(".board")) return;
    element.querySelector<SVGElement>('[tabindex="0"]')?.focus({ preventScroll: true });
  }, [part, piece, dockHeight]);

  // A card that is taken leaves the page, and would take the keyboard's place with it.
  useEffect(() => {
    if (!controls.mine || document.activeElement !== document.body) return;
    const next = NEXT_TO_PRESS.map((selector) =>
      table.current?.querySelector<HTMLElement>(selector),
    );
    (piece
      ? table.current?.querySelector<SVGElement>('.own [tabindex="0"]')
      : next.find(Boolean)
    )?.focus({ preventScroll: true });
  }, [version, !controls.uncover]);
}

/** How much of the screen's bottom the dock covers. That depends on its texts, and so on much. */
function useDockHeight(table: RefObject<HTMLElement | null>): number {
  const [height, setHeight] = useState(0);
  useLayoutEffect(() => {
    const dock = table.current?.querySelector<HTMLElement>(".dock");
    const beside = dock && getComputedStyle(dock).bottom === "auto";
    setHeight(dock && !beside ? dock.offsetHeight + 10 : 10);
  });
  return height;
}

function neededPart({ choices, advised, swapping, piece }: TurnControls): string | undefined {
  if (choices.spirits.length) return ".spirit-choice";
  if (advised?.type === "take_card" || (advised?.type === "end_turn" && advised.discard))
    return ".card.hinted";
  if (swapping) return ".market";
  if (piece) return ".own .board";
  return choices.spaces.length || choices.cards.length ? ".market" : undefined;
}
