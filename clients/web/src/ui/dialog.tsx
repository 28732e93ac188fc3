import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./icons.tsx";

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose: (answer: string) => void;
  children: ComponentChildren;
}

export function Dialog({ title, wide, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class={wide ? "wide" : undefined}
      aria-labelledby={heading}
      onClose={(event) => onClose(event.currentTarget.returnValue)}
    >
      <form method="dialog" class="dialog-head">
        <h2 id={heading}>{title}</h2>
        <button type="submit" class="quiet" aria-label="Close">
          <Icon name="close" />
        </button>
      </form>
      {children}
    </dialog>
  );
}

export interface Question {
  title: string;
  text: string;
  yes: string;
  act: () => void;
}

/** Asks before something that cannot be undone. */
export function Confirm({ question, onClose }: { question: Question; onClose: () => void }) {
  const text = useId();
  function answered(answer: string) {
    onClose();
    if (answer === "yes") question.act();
  }
  return (
    <Dialog title={question.title} onClose={answered}>
      <p id={text}>{question.text}</p>
      <form method="dialog" class="row">
        <button type="submit" class="primary" aria-describedby={text} autofocus>
          Go back
        </button>
        <button type="submit" value="yes">
          {question.yes}
        </button>
      </form>
    </Dialog>
  );
}
