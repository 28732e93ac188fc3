import { useEffect, useRef, useState } from "preact/hooks";
import { absolute } from "../browser/routes.ts";

export function CopyLink({ label, link }: { label: string; link: string }) {
  const box = useRef<HTMLInputElement>(null);
  const [said, setSaid] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setSaid(""), 2500);
    return () => clearTimeout(timer);
  }, [said]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(absolute(link));
      setSaid("Copied");
    } catch {
      // Plain HTTP on another machine has no clipboard, but still has the older command.
      box.current?.select();
      setSaid(document.execCommand("copy") ? "Copied" : "Selected");
    }
  }

  return (
    <div class="joined">
      <label class="field">
        {label}
        <input ref={box} readOnly value={absolute(link)} onFocus={() => box.current?.select()} />
      </label>
      <button type="button" aria-live="polite" onClick={copy}>
        {said || "Copy"}
      </button>
    </div>
  );
}
