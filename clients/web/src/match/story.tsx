import { useLayoutEffect, useRef } from "preact/hooks";
import type { Entry } from "./timeline.ts";

const MOST_ENTRIES = 300;
/** Within this distance of the end, the reader is following the latest. */
const FOLLOWING_PX = 24;

interface StoryProps {
  entries: Entry[];
  /** The revision on the board. */
  upTo: number;
  /** Whether players talk in this game, which needs more room. */
  talkative: boolean;
}

/** What the game has said, newest last. Its height is fixed, so news never moves the controls. */
export function Story({ entries, upTo, talkative }: StoryProps) {
  const box = useRef<HTMLElement>(null);
  const following = useRef(true);
  const told = entries.filter((entry) => entry.story.length > 0 && entry.revision <= upTo);
  const latest = told.at(-1)?.revision;

  useLayoutEffect(() => {
    if (box.current && following.current) box.current.scrollTop = box.current.scrollHeight;
  }, [latest, talkative]);

  function onScroll({ scrollHeight, scrollTop, clientHeight }: HTMLElement) {
    following.current = scrollHeight - scrollTop - clientHeight < FOLLOWING_PX;
  }

  return (
    <section
      ref={box}
      class={`story-box ${talkative ? "talkative" : ""}`}
      aria-label="The story so far"
      onScroll={(event) => onScroll(event.currentTarget)}
    >
      {told.slice(-MOST_ENTRIES).map(({ revision, story, move }) => (
        <div key={revision} class={revision === latest && !move?.takenBack ? "latest" : ""}>
          {story.map((line) => (
            <p>
              {move?.takenBack ? (
                <>
                  <s>{line}</s> <small>taken back</small>
                </>
              ) : (
                line
              )}
            </p>
          ))}
        </div>
      ))}
    </section>
  );
}
