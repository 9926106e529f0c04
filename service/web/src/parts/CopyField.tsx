import { useId, useRef, useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { type Key, t } from "../texts";

/** A link or a code. All of it shows, since someone may copy it by hand. */
export function CopyField({ label, text }: { label: string; text: string }) {
  const id = useId();
  const field = useRef<HTMLOutputElement>(null);
  const [outcome, setOutcome] = useState<Key>();
  async function copy() {
    if (field.current) getSelection()?.selectAllChildren(field.current);
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("copy.done");
    } catch {
      // Browsers give the clipboard only to pages on https or localhost.
      setOutcome("copy.selected");
    }
  }
  return (
    <div class="field-row">
      <div class="field">
        <label for={id}>{label}</label>
        <output id={id} ref={field}>
          {text.split(/(?<=-)/).map((group) => [group, <wbr />])}
        </output>
      </div>
      <button type="button" onClick={copy}>
        <Icon name="link" /> <span class="wide-only">{t("copy")}</span>
      </button>
      <p role="status">{outcome && t(outcome)}</p>
    </div>
  );
}
