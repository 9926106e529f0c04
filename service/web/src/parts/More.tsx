import { t } from "../texts";

/** The end of a list that has more. Without `onPress`, it has none. */
export function More({ onPress }: { onPress: (() => void) | undefined }) {
  if (!onPress) return null;
  return (
    <button class="quiet" onClick={onPress}>
      {t("more")}
    </button>
  );
}
