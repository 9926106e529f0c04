import { useRef, useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { type Key, t } from "../texts";

export function CopyField({ label, text }: { label: string; text: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState<Key>();
  async function copy() {
    field.current?.select();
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
      <label class="field">
        <span>{label}</span>
        <input
          ref={field}
          type="text"
          readOnly
          value={text}
          onFocus={() => field.current?.select()}
        />
      </label>
      <button type="button" onClick={copy}>
        <Icon name="link" /> {t("copy")}
      </button>
      <p role="status">{outcome && t(outcome)}</p>
    </div>
  );
}
