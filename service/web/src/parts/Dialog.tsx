import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../art/Icon";
import { t } from "../texts";

interface Props {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}

/** Modal while it is rendered. The browser traps the focus, and gives it back on closing. */
export function Dialog({ title, wide, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={wide ? "wide" : undefined}
      aria-labelledby={heading}
      onClose={onClose}
      onClick={(event) => event.target === dialog.current && onClose()}
    >
      <div class="dialog-body">
        <div class="heading-row">
          <h2 id={heading}>{title}</h2>
          <button class="quiet" aria-label={t("close")} onClick={onClose}>
            <Icon name="close" />
          </button>
        </div>
        {children}
      </div>
    </dialog>
  );
}

interface ConfirmProps extends Props {
  no: string;
  yes: string;
  onYes: () => void;
}

/** Asks before something that cannot be undone. */
export function Confirm({ no, yes, onYes, children, ...dialog }: ConfirmProps) {
  return (
    <Dialog {...dialog}>
      <p>{children}</p>
      <div class="buttons">
        <button onClick={dialog.onClose}>{no}</button>
        <button
          class="danger"
          onClick={() => {
            dialog.onClose();
            onYes();
          }}
        >
          {yes}
        </button>
      </div>
    </Dialog>
  );
}
