/**
 * A first click often puts something new under the pointer. The second click of a double click
 * would land on that, so it is dropped. Form fields and `data-repeats` buttons may be hit again.
 */
const MILLISECONDS = 550; // from lifting to pressing again; systems allow a double click 500
const PIXELS = 16;

let last: { event: MouseEvent; control: Element | null } | undefined;
let pressedAt: number | undefined;

export function dropSecondClicks(): void {
  addEventListener("pointerdown", ({ timeStamp }) => (pressedAt = timeStamp), { capture: true });
  addEventListener("click", onClick, { capture: true });
}

function onClick(event: MouseEvent): void {
  // A click from the keyboard, or from a script, has no count and no place.
  if (!event.detail || !(event.target instanceof Element)) return;
  const { target, clientX, clientY } = event;
  const control = target.closest("label") ?? target.closest("input, select, [data-repeats]");
  // A screen reader's click can come without a pointer.
  const began = pressedAt ?? event.timeStamp;
  pressedAt = undefined;
  const again =
    last &&
    began - last.event.timeStamp < MILLISECONDS &&
    Math.hypot(clientX - last.event.clientX, clientY - last.event.clientY) < PIXELS;
  if (again && !(control && control === last?.control)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    last = { event, control };
  }
}
