// People who share a screen must not see each other's secrets. So a seat's side of the game is
// shown only once someone has asked for it, and only until the screen is due to change hands.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { type Match, MatchStatus, type Ruleset } from "turnhall";
import { credentialsOf } from "../browser/credentials.ts";
import { uiOf } from "../games/game-ui.ts";
import { client } from "../service/client.ts";
import type { MatchConnection } from "../service/match-connection.ts";
import { canMove } from "../service/turns.ts";
import { namesOf } from "../ui/words.ts";

export function useScreenCover(ruleset: Ruleset, match: Match, seats: number[]) {
  const [uncovered, setUncovered] = useState<string>();
  const sideOf = (seat: number | undefined) => `${seat} ${match.status}`;
  const side = sideOf(match.seat);
  // The screen may come back to a seat without anybody having uncovered another in between, and
  // a seat that asked for the screen may not get it until later. Neither must lift the cover.
  useLayoutEffect(() => setUncovered((asked) => (asked === side ? asked : undefined)), [match]);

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
  /** Whether it is a secret who can move, so that every seat must be offered alike. */
  secret: boolean;
  uncover: (seat: number | undefined) => void;
}

export function ScreenCover(props: ScreenCoverProps) {
  const { connection, ruleset, match, seats, secret, uncover } = props;
  function show(seat: number) {
    uncover(seat);
    connection.showSeat(seat);
  }
  const sides = (offered: number[]) => (
    <div class="row sides">
      {offered.map((seat) => (
        <button key={seat} type="button" onClick={() => show(seat)}>
          Show {namesOf(match, [seat])}’s side
        </button>
      ))}
    </div>
  );

  if (match.outcome) {
    return (
      <>
        <PublicBoard ruleset={ruleset} id={match.id} />
        {sides(seats)}
      </>
    );
  }
  // No button may get the focus, or the last player's next Enter would press it.
  const heading = (text: string) => (
    <h3 tabIndex={-1} data-focus>
      {text}
    </h3>
  );
  return (
    <div class="panel screen-cover">
      {secret ? (
        <>
          {heading("Everybody takes a look, one at a time")}
          <p class="soft">Take yours even if you have no move, or the others will know.</p>
          {sides(seats)}
        </>
      ) : (
        <>
          {heading(`Pass the screen to ${namesOf(match, [match.seat ?? 0])}`)}
          <button type="button" class="primary" onClick={() => uncover(match.seat)}>
            Show my side
          </button>
          {sides(otherMovers(match, seats))}
        </>
      )}
    </div>
  );
}

const otherMovers = (match: Match, seats: number[]) =>
  seats.filter((seat) => seat !== match.seat && canMove(match, seat));

/** Where nothing is hidden there is no cover, and another seat that may move just takes over. */
export function SeatSwitch({
  connection,
  match,
  seats,
}: Pick<ScreenCoverProps, "connection" | "match" | "seats">) {
  return (
    <div class="row sides">
      {otherMovers(match, seats).map((seat) => (
        <button key={seat} type="button" onClick={() => connection.showSeat(seat)}>
          Move as {namesOf(match, [seat])}
        </button>
      ))}
    </div>
  );
}

/** The last position as a spectator sees it. */
function PublicBoard({ ruleset, id }: { ruleset: Ruleset; id: string }) {
  const [match, setMatch] = useState<Match>();
  useEffect(() => {
    client.getMatch(id, { token: credentialsOf(id).hostToken, withScene: true }).then(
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
      awaitsScene={false}
      talkative={false}
      playable={false}
      hint=""
      sending=""
      play={async () => false}
    />
  );
}
