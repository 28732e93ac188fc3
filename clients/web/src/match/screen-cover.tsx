// People who share a screen must not see each other's secrets. So a seat's side of the game is
// shown only once someone has asked for it, and only until the screen is due to change hands.

import { useEffect, useState } from "preact/hooks";
import { type Match, MatchStatus, type Ruleset } from "turnhall";
import { credentialsOf } from "../browser/credentials.ts";
import { uiOf } from "../games/game-ui.ts";
import { client } from "../service/client.ts";
import type { MatchConnection } from "../service/match-connection.ts";
import { namesOf } from "../ui/words.ts";

export function useScreenCover(ruleset: Ruleset, match: Match, seats: number[]) {
  const [uncovered, setUncovered] = useState<string>();
  const sideOf = (seat: number | undefined) => `${seat} ${match.status}`;
  const side = sideOf(match.seat);
  // The screen may come back to a seat without anybody having uncovered another in between.
  useEffect(() => setUncovered((asked) => (asked === side ? asked : undefined)), [side]);

  const shared =
    ruleset.hiddenInformation && seats.length > 1 && match.status !== MatchStatus.WAITING;
  return {
    shared,
    covered: shared && uncovered !== side,
    uncover: (seat: number | undefined) => setUncovered(sideOf(seat)),
    cover: () => setUncovered(undefined),
  };
}

interface ScreenCoverProps {
  connection: MatchConnection;
  ruleset: Ruleset;
  match: Match;
  seats: number[];
  uncover: (seat: number | undefined) => void;
}

export function ScreenCover({ connection, ruleset, match, seats, uncover }: ScreenCoverProps) {
  if (!match.outcome) {
    return (
      <div class="panel screen-cover">
        {/* The button must not get the focus, or the last player's next Enter would press it. */}
        <h3 tabIndex={-1} data-focus>
          Pass the screen to {namesOf(match, [match.seat ?? 0])}
        </h3>
        <button type="button" class="primary" onClick={() => uncover(match.seat)}>
          Show my side
        </button>
      </div>
    );
  }

  function show(seat: number) {
    uncover(seat);
    connection.showSeat(seat);
  }
  return (
    <>
      <PublicBoard ruleset={ruleset} id={match.id} />
      <div class="row sides">
        {seats.map((seat) => (
          <button key={seat} type="button" onClick={() => show(seat)}>
            Show {namesOf(match, [seat])}’s side
          </button>
        ))}
      </div>
    </>
  );
}

/** The last position as a spectator sees it. */
function PublicBoard({ ruleset, id }: { ruleset: Ruleset; id: string }) {
  const [match, setMatch] = useState<Match>();
  useEffect(() => {
    client.getMatch(id, { token: credentialsOf(id).hostToken }).then(
      (answer) => setMatch(answer.match),
      // A private match shows this view only to its host. Each side can still be asked for.
      () => setMatch(undefined),
    );
  }, [id]);
  const { Board } = uiOf(ruleset.id);
  if (!match) return null;
  return (
    <Board
      ruleset={ruleset}
      match={match}
      moves={[]}
      playable={false}
      hint=""
      sending=""
      play={() => {}}
    />
  );
}
