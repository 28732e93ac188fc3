import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../ui/icons.tsx";

/** A hint, as a button that plays it. Taking the focus reads it out, and brings it into sight. */
export function Advice({ hint, play }: { hint: string; play: (notation: string) => void }) {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => button.current?.focus(), [hint]);
  return (
    <button ref={button} type="button" class="advice" onClick={() => play(hint)}>
      <Icon name="hint" /> Play the hint: {hint}
    </button>
  );
}
