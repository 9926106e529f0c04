import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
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
          <button type="button" class="quiet" aria-label={t("close")} onClick={onClose}>
            <Icon name="close" />
          </button>
        </div>
        {children}
      </div>
    </dialog>
  );
}

interface ConfirmProps extends Props {
  no?: string;
  yes: string;
  onYes: () => void;
}

/** Asks before something that cannot be undone. */
export function Confirm({ no = t("cancel"), yes, onYes, children, ...dialog }: ConfirmProps) {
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

interface CarefulProps extends Omit<ConfirmProps, "onClose"> {
  label: string;
  look?: string | undefined;
  busy?: boolean;
}

/** A button that asks first. Its title names what it acts on, and a new title ends the question. */
export function Careful({ label, look, busy, ...question }: CarefulProps) {
  const [asked, setAsked] = useState<string>();
  return (
    <>
      <button
        type="button"
        class={look}
        aria-disabled={busy}
        onClick={() => setAsked(question.title)}
      >
        {label}
      </button>
      {asked === question.title && <Confirm {...question} onClose={() => setAsked(undefined)} />}
    </>
  );
}

interface OpenerProps extends Pick<Props, "title"> {
  label: string;
  look?: string | undefined;
  children: (close: () => void) => ComponentChildren;
}

/** A button that opens a dialog. */
export function Opener({ label, look, title, children }: OpenerProps) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <button class={look} title={title} onClick={() => setOpen(true)}>
        {label}
      </button>
      {open && (
        <Dialog title={title} onClose={close}>
          {children(close)}
        </Dialog>
      )}
    </>
  );
}
