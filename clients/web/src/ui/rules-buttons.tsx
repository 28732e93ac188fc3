import { useState } from "preact/hooks";
import type { Ruleset } from "turnhall";
import { uiOf } from "../games/game-ui.ts";
import { Dialog } from "./dialog.tsx";
import { Icon } from "./icons.tsx";
import { Markdown } from "./markdown.tsx";

/** Opens a game's short guide to this page, if it has one, and its full rules. */
export function RulesButtons({ ruleset }: { ruleset: Ruleset }) {
  const [open, setOpen] = useState<"guide" | "rules">();
  const { HowToPlay } = uiOf(ruleset.id);
  const close = () => setOpen(undefined);
  return (
    <div class="rules-buttons">
      {HowToPlay && (
        <button type="button" class="quiet" onClick={() => setOpen("guide")}>
          How to play
        </button>
      )}
      <button type="button" class="quiet" onClick={() => setOpen("rules")}>
        <Icon name="book" /> Rules
      </button>
      {open === "guide" && HowToPlay && (
        <Dialog title={`How to play ${ruleset.title}`} wide onClose={close}>
          <HowToPlay />
        </Dialog>
      )}
      {open === "rules" && (
        <Dialog title={`The rules of ${ruleset.title}`} wide onClose={close}>
          <Markdown text={ruleset.rules || ruleset.summary || "This game has no rules page."} />
        </Dialog>
      )}
    </div>
  );
}
