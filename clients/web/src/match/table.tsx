import { useEffect, useMemo, useState } from "preact/hooks";
import { type Match, MatchStatus, type Ruleset } from "turnhall";
import { useKeptFocus } from "../browser/focus.ts";
import { useTitle } from "../browser/routes.ts";
import { frontOf } from "../games/fronts.ts";
import { client } from "../service/client.ts";
import type { Scene, Sitting } from "../service/sitting.ts";
import { Confirm, type Question } from "../ui/dialog.tsx";
import { RulesButton } from "../ui/rules-button.tsx";
import { useAttempt } from "../ui/toast.tsx";
import { namesOf, sentence, terms } from "../ui/words.ts";
import { Actions } from "./actions.tsx";
import { Advice } from "./advice.tsx";
import { Announcer } from "./announcer.tsx";
import { Details } from "./details.tsx";
import { headline } from "./headline.ts";
import { MoveList } from "./move-list.tsx";
import { Offers } from "./offers.tsx";
import { Players } from "./players.tsx";
import { useRematch, WhatNext } from "./rematch.tsx";
import { timeline } from "./timeline.ts";
import { WaitingRoom } from "./waiting-room.tsx";

interface TableProps {
  sitting: Sitting;
  scene: Scene;
  /** The present. */
  match: Match;
  ruleset: Ruleset;
  invite: string;
}

export function Table({ sitting, scene, match, ruleset, invite }: TableProps) {
  const { history, seats } = scene;
  const { id, seat, outcome } = match;
  const front = frontOf(ruleset.id);
  const [attempt] = useAttempt();
  const [past, setPast] = useState<number>();
  const [question, ask] = useState<Question>();
  const [advice, setAdvice] = useState({ position: "", notation: "" });
  const [uncovered, uncover] = useState<number>();
  const entries = useMemo(() => timeline(history), [history]);

  const lastStep = entries.findLast((entry) => entry.step)?.revision ?? 0;
  const shown = (past && history[past - 1]?.match) || match;
  const waiting = match.status === MatchStatus.WAITING;
  const inPlay = seat !== undefined && !waiting && !outcome && !match.players[seat]?.forfeited;
  // People who share a screen must not see each other's hands.
  const covered = inPlay && ruleset.hiddenInformation && seats.length > 1 && uncovered !== seat;
  const playable = inPlay && !past && !covered && match.toMove.includes(seat);
  const position = `${lastStep} ${seat}`;
  const hint = playable && advice.position === position ? advice.notation : "";
  const title = headline(match, seats);

  useTitle(title, ruleset.title);
  useRematch(match);
  useKeptFocus();

  function play(notation: string) {
    const more = { seenRevision: match.revision };
    const move = (token: string) => client.makeMove(id, notation, { token, ...more });
    const act = () => attempt(() => sitting.act(seat, move), position);
    const why = front.warning?.(match, notation);
    if (past) setPast(undefined);
    else if (why)
      ask({ title: "This move loses the game", text: sentence(why), yes: "Play it anyway", act });
    else act();
  }

  return (
    <div class={`table ${waiting ? "waiting" : ""}`} data-revision={match.revision}>
      <header class="table-head">
        <div>
          <h1>{ruleset.title}</h1>
          <small>{terms(ruleset, match)}</small>
        </div>
        <RulesButton ruleset={ruleset} />
      </header>
      <Players ruleset={ruleset} front={front} match={match} shown={shown} seats={seats} />

      <div class="stage">
        <div class={`status ${outcome && !past ? "panel notice" : ""}`}>
          <h2>{past ? "Looking back" : title}</h2>
          {past && (
            <button type="button" onClick={() => setPast(undefined)}>
              Back to the present
            </button>
          )}
          {!past && outcome && <p>{outcome.text}</p>}
          {!past && outcome && <WhatNext sitting={sitting} match={match} />}
          {hint && <Advice hint={hint} play={play} />}
        </div>
        {covered ? (
          <div class="panel curtain">
            <h3>Pass the screen to {namesOf(match, [seat])}</h3>
            <button type="button" class="primary" data-focus onClick={() => uncover(seat)}>
              Show my side
            </button>
          </div>
        ) : (
          <front.Board
            ruleset={ruleset}
            match={shown}
            moves={playable ? match.legalMoves : []}
            playable={playable}
            hint={hint}
            play={play}
          />
        )}
      </div>

      <div class="business stack">
        {waiting && (
          <WaitingRoom
            sitting={sitting}
            ruleset={ruleset}
            match={match}
            seats={seats}
            invite={invite}
          />
        )}
        {!waiting && invite && seat === undefined && (
          <p class="panel notice">This invite's seat has been taken, so you are watching.</p>
        )}
        {scene.unseated && (
          <p class="panel notice" role="status">
            This browser no longer holds its seat: the seat was left, or the host gave it a new
            token.
          </p>
        )}
        <Offers sitting={sitting} match={match} seats={seats} />
        {front.Summary && !covered && <front.Summary match={shown} />}
        {inPlay && !covered && (
          <Actions
            sitting={sitting}
            match={match}
            seat={seat}
            seats={seats}
            entries={entries}
            playable={playable}
            onHint={(notation) => setAdvice({ position, notation })}
            ask={ask}
          />
        )}
        {entries.length > 0 && !covered && (
          <MoveList entries={entries} front={front} shown={past ?? lastStep} show={setPast} />
        )}
        <Details match={match} ask={ask} />
      </div>

      {!covered && <Announcer history={history} headline={title} />}
      <p class="unseen" role="status">
        {past &&
          !covered &&
          `Looking back at ${entries.find((entry) => entry.revision === past)?.text}`}
      </p>
      <ConnectionNotice connected={scene.connected} />
      {question && <Confirm question={question} onClose={() => ask(undefined)} />}
    </div>
  );
}

function ConnectionNotice({ connected }: { connected: boolean }) {
  const [wasLost, setWasLost] = useState(false);
  useEffect(() => setWasLost((lost) => lost || !connected), [connected]);
  return (
    <p class={connected ? "unseen" : "offline"} role="status">
      {connected ? wasLost && "Connected again." : "Connection lost. Reconnecting…"}
    </p>
  );
}
