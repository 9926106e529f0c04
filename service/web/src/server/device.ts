/** A bundle of its own, since a browser needs it only when it becomes a player. */
import Bowser from "bowser";

/** Such as "Firefox, Android". */
export function deviceName(): string {
  const { browser, os } = Bowser.parse(navigator.userAgent);
  return [browser.name, os.name].filter(Boolean).join(", ");
}
