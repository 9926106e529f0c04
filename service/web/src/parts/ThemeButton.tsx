import { Icon } from "../art/Icon";
import { load, save } from "../server/saved";
import { t } from "../texts";

const root = document.documentElement;

export function applySavedTheme(): void {
  root.dataset["theme"] = load<string>("theme") ?? "system";
}

/** Switches between the system's theme and the other one. */
export function ThemeButton() {
  function toggle() {
    const other = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
    save("theme", load("theme") === other ? undefined : other);
    applySavedTheme();
  }
  return (
    <button class="quiet" aria-label={t("theme.switch")} title={t("theme.switch")} onClick={toggle}>
      <Icon name="theme" />
    </button>
  );
}
