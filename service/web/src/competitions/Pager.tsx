import type { ComponentChildren } from "preact";
import { t } from "../texts";

interface Props {
  /** Each is there only if that page is. */
  first: (() => void) | false;
  next: (() => void) | false;
  children?: ComponentChildren;
}

/** For lists that keep changing, and so show one page at a time. */
export function Pager({ first, next, children }: Props) {
  return (
    <div class="buttons">
      {first && (
        <button class="quiet" onClick={first}>
          {t("standings.top")}
        </button>
      )}
      {children}
      {next && (
        <button class="quiet" onClick={next}>
          {t("standings.next")}
        </button>
      )}
    </div>
  );
}
