import { useEffect, useMemo, useState } from "preact/hooks";
import { type Match, MatchStatus, type Ruleset } from "turnhall";
import { useKeptFocus } from "../browser/focus.ts";
import { useTitle } from "../browser/routes.ts";
import { uiOf } from "../games/game-ui.ts";
import { client } from "../service/client.ts";
import type { MatchConnection, MatchState } from "../service/match-connection.ts";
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

interface MatchViewProps {
  connection: MatchConnection;
  state: MatchState;
  /** The present. */
  match: Match;
  ruleset: Ruleset;
  invite: string;
}

export function MatchView({ connection, state, match, ruleset, invite }: MatchViewProps) {
  const { history, seats } = state;
  const { id, seat, outcome } = match;
  const ui = uiOf(ruleset.id);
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
    const act = () => attempt(() => connection.act(seat, move), position);
    const why = ui.warning?.(match, notation);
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
      <Players ruleset={ruleset} ui={ui} match={match} shown={shown} seats={seats} />

      <div class="stage">
        <div class={`status ${outcome && !past ? "panel notice" : ""}`}>
          <h2>{past ? "Looking back" : title}</h2>
          {past && (
            <button type="button" onClick={() => setPast(undefined)}>
              Back to the present
            </button>
          )}
          {!past && outcome && <p>{outcome.text}</p>}
          {!past && outcome && <WhatNext connection={connection} match={match} />}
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
          <ui.Board
            ruleset={ruleset}
            match={shown}
            moves={playable ? match.legalMoves : []}
            playable={playable}
            hint={hint}
            play={play}
          />
        )}
      </div>

      <div class="sidebar stack">
        {waiting && (
          <WaitingRoom
            connection={connection}
            ruleset={ruleset}
            match={match}
            seats={seats}
            invite={invite}
          />
        )}
        {!waiting && invite && seat === undefined && (
          <p class="panel notice">This invite's seat has been taken, so you are watching.</p>
        )}
        {state.unseated && (
          <p class="panel notice" role="status">
            This browser no longer holds its seat: the seat was left, or the host gave it a new
            token.
          </p>
        )}
        <Offers connection={connection} match={match} seats={seats} />
        {ui.Summary && !covered && <ui.Summary match={shown} />}
        {inPlay && !covered && (
          <Actions
            connection={connection}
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
          <MoveList entries={entries} ui={ui} shown={past ?? lastStep} show={setPast} />
        )}
        <Details match={match} ask={ask} />
      </div>

      {!covered && <Announcer history={history} headline={title} />}
      <p class="visually-hidden" role="status">
        {past &&
          !covered &&
          `Looking back at ${entries.find((entry) => entry.revision === past)?.text}`}
      </p>
      <ConnectionNotice connected={state.connected} />
      {question && <Confirm question={question} onClose={() => ask(undefined)} />}
    </div>
  );
}

function ConnectionNotice({ connected }: { connected: boolean }) {
  const [wasLost, setWasLost] = useState(false);
  useEffect(() => setWasLost((lost) => lost || !connected), [connected]);
  return (
    <p class={connected ? "visually-hidden" : "offline"} role="status">
      {connected ? wasLost && "Connected again." : "Connection lost. Reconnecting…"}
    </p>
  );
}
