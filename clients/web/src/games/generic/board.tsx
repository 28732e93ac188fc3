// Any game but our own two is drawn by a custom element: its plugin's, or <turnhall-board>.

import "./generic.css";
import "turnhall/board";
import { h } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Match } from "turnhall";
import type { MoveEvent } from "turnhall/board";
import { serverUrl } from "../../service/client.ts";
import type { BoardProps, GameUi } from "../game-ui.ts";

const STANDARD = "turnhall-board";

export const generic: GameUi = { Board };

function Board({
  ruleset,
  match,
  awaitsScene,
  playable,
  draft,
  hint,
  play,
  story,
  talkative,
}: BoardProps) {
  const tag = useElement(ruleset.element);
  // While a scene is on its way the last one stays, or the text board would flash up.
  const last = useRef<Match | undefined>(undefined);
  if (!awaitsScene) last.current = match;
  const shown = last.current?.seat === match.seat ? last.current : undefined;

  function onmove(event: MoveEvent) {
    const answer = play(event.detail);
    // A plugin's element may fire a plain event.
    event.waitUntil?.(answer);
  }

  // Talk belongs beside the box that one talks in. Otherwise a scene tells the story itself.
  const storyInside = tag === STANDARD && (talkative || !shown?.scene);
  const disabled = !playable || awaitsScene;
  const props = {
    server: serverUrl,
    palette: ruleset.palette,
    match: shown,
    draft,
    hint,
    disabled,
    onmove,
  };
  return (
    <div
      class={`generic ${shown?.scene ? "with-scene" : ""} ${talkative ? "with-talk" : ""}`}
      tabIndex={-1}
      data-focus
    >
      {tag && shown && h(tag, props, storyInside && story)}
      {!storyInside && story}
    </div>
  );
}

const tags = new Map<string, Promise<string>>();

/** Returns the tag of the element at this path, once it has loaded. */
function useElement(path: string): string | undefined {
  const [tag, setTag] = useState(path ? undefined : STANDARD);
  useEffect(() => {
    if (!path) return;
    if (!tags.has(path)) tags.set(path, define(path, `plugin-board-${tags.size}`));
    tags.get(path)?.then(setTag);
  }, [path]);
  return tag;
}

async function define(path: string, tag: string): Promise<string> {
  try {
    const { default: element } = await import(new URL(`.${path}`, serverUrl).href);
    // A module may have given its element a name already, and a class can have only one.
    const named = customElements.getName(element);
    if (!named) customElements.define(tag, element);
    return named ?? tag;
  } catch (error) {
    console.error(`The game's own board, ${path}, did not load.`, error);
    return STANDARD;
  }
}
