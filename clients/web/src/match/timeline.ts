import { EventKind } from "turnhall";
import type { MatchUpdate } from "../service/observer.ts";
import { isolateNames, joinSentences } from "../ui/words.ts";

interface PlayedMove {
  revision: number;
  seat: number;
  /** "" if it is hidden. */
  notation: string;
  /** Its number among the moves that stood. */
  number: number;
  takenBack: boolean;
}

/** One line of the move list. */
export interface Entry {
  revision: number;
  text: string;
  /** What the game itself said of it. */
  story: string[];
  /** Whether the position changed, so that stepping stops here. */
  step: boolean;
  move?: PlayedMove;
  /** For a takeback: the moves that it undid, oldest first. */
  undone?: PlayedMove[];
}

export function timeline(history: MatchUpdate[]): Entry[] {
  const entries: Entry[] = [];
  const standing: PlayedMove[] = [];
  for (const { match, events } of history) {
    const { revision } = match;
    const find = (kind: EventKind) => events.find((event) => event.kind === kind);
    const texts = (game: boolean) =>
      events
        .filter((event) => event.text && (event.kind === EventKind.GAME) === game)
        .map((event) => isolateNames(event.text, match.players));
    const story = texts(true);
    const [moved, takeback] = [find(EventKind.MOVED), find(EventKind.TAKEN_BACK)];

    if (moved) {
      const { seat = 0, notation } = moved;
      const move = { revision, seat, notation, number: standing.length + 1, takenBack: false };
      standing.push(move);
      // "Bo moved." adds nothing where the game goes on to say what Bo did.
      const text = notation || (story.length > 0 ? "" : isolateNames(moved.text, match.players));
      entries.push({ revision, text, story, step: true, move });
    } else if (find(EventKind.STARTED)) {
      entries.push({ revision, text: "The start", story, step: true });
    } else if (match.startTime && events.length > 0) {
      const undone = standing.splice(standing.length - (takeback?.movesTakenBack ?? 0));
      for (const move of undone) move.takenBack = true;
      // The rules also take a step for a timer, a forfeit, and a move that is kept secret.
      const step = Boolean(takeback ?? find(EventKind.TIMER_ENDED)) || story.length > 0;
      entries.push({ revision, text: joinSentences(texts(false)), story, step, undone });
    }
  }
  return entries;
}
