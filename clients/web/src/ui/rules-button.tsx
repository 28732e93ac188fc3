import { useState } from "preact/hooks";
import type { Ruleset } from "turnhall";
import { Dialog } from "./dialog.tsx";
import { Icon } from "./icons.tsx";
import { Markdown } from "./markdown.tsx";

export function RulesButton({ ruleset }: { ruleset: Ruleset }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="quiet" onClick={() => setOpen(true)}>
        <Icon name="book" /> Rules
      </button>
      {open && (
        <Dialog title={`The rules of ${ruleset.title}`} wide onClose={() => setOpen(false)}>
          <Markdown text={ruleset.rules || ruleset.summary || "This game has no rules page."} />
        </Dialog>
      )}
    </>
  );
}
