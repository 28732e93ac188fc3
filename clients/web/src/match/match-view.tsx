import { isChatLine } from "@board/forms/drafts.ts";
import { formInWords } from "@board/forms/notation.ts";
import { labelsIn } from "@board/table/parts.ts";
import { useEffect, useMemo, useState } from "preact/hooks";
import { type Match, MatchStatus, type Move, type Ruleset } from "turnhall";
import { useKeptFocus } from "../browser/focus.ts";
import { type MatchRoute, useTitle } from "../browser/routes.ts";
import { uiOf } from "../games/game-ui.ts";
import { DailyResult } from "../rankings/daily-result.tsx";
import { RatingChanges } from "../rankings/rating-changes.tsx";
import { client, explain } from "../service/client.ts";
import type { MatchConnection, MatchState } from "../service/match-connection.ts";
import { isQuickMatch } from "../service/seating.ts";
import { canMove, isDue, withoutMovers } from "../service/turns.ts";
import { Confirm, type Question } from "../ui/dialog.tsx";
import { clearError, clearUnreachable, showError, useAttempt } from "../ui/error-message.tsx";
import { Icon } from "../ui/icons.tsx";
import { RulesButtons } from "../ui/rules-buttons.tsx";
import { headline, isolateNames, namesOf, sentence, terms } from "../ui/words.ts";
import { LinkAndAbort, PlayerActions, Undo } from "./actions.tsx";
import { Chat, ChatButton, useChat } from "./chat.tsx";
import { Lapse } from "./countdown.tsx";
import { MoveList } from "./move-list.tsx";
import { AfterTheGame, OpenOffer, refusedOffer, useRematch } from "./offers.tsx";
import { Players } from "./players.tsx";
import { ScreenCover, SeatSwitch, useScreenCover } from "./screen-cover.tsx";
import { Standings } from "./standings.tsx";
import { Announcer, Hint, Note, StatusBar } from "./status-bar.tsx";
import { Story } from "./story.tsx";
import { timeline } from "./timeline.ts";
import { UserDialog } from "./user-dialog.tsx";
import { WaitingRoom } from "./waiting-room.tsx";

interface MatchViewProps {
  connection: MatchConnection;
  state: MatchState;
  /** The present. */
  match: Match;
  ruleset: Ruleset;
  route: MatchRoute;
}

export function MatchView({ connection, state, match, ruleset, route }: MatchViewProps) {
  const { history, seats, connected, sending } = state;
  const { id, seat, outcome } = match;
  const ui = uiOf(ruleset.id);
  const [think, thinking] = useAttempt();
  const [past, setPast] = useState<number>();
  const [question, ask] = useState<Question>();
  const [suggested, setSuggested] = useState<{ position: string; move: Move | undefined }>();
  const { shared, covered, cover, uncover } = useScreenCover(ruleset, match, seats);
  const [chosenUser, chooseUser] = useState<string>();
  const chat = useChat(connection, match, seats);
  const entries = useMemo(() => timeline(history), [history]);

  const { revision: lastStep = 0, undone } = entries.findLast((entry) => entry.step) ?? {};
  const draft = connection.formSentAt(undone?.find((move) => move.seat === seat)?.revision);
  const lookedAt = entries.find((entry) => entry.revision === past);
  const position = `${lastStep} ${seat} ${match.status}`;
  const secret = shared && match.secretTurn;
  const forTheRoom = secret ? withoutMovers(match) : match;
  const present = covered ? forTheRoom : match;
  const shown = (past && !covered && history[past - 1]?.match) || present;
  const awaitsScene = connection.awaitsScene(history[shown.revision - 1]);
  const waiting = match.status === MatchStatus.WAITING;
  const inPlay = seat !== undefined && !waiting && !outcome && !match.players[seat]?.forfeited;
  const playable = inPlay && !past && !covered && canMove(match, seat);
  const optional = playable && !isDue(match, seat);
  const undoing = inPlay && !past && !covered && match.canUndo;
  // A refusal must outlast the talk of others, for as long as the player can try again.
  const lastOwn = entries.findLast(({ move }) => move?.seat === seat)?.revision;
  const chanceToMove = playable ? `${seat} ${lastOwn} ${isDue(match, seat)}` : position;
  const hint = playable && !sending && suggested?.position === position && suggested.move;
  const refused = useMemo(() => refusedOffer(history, seat), [history, seat]);
  const title = headline(present, seats);
  const result = outcome && isolateNames(outcome.text, match.players);
  const counts = outcome !== undefined && outcome.reason !== "aborted";

  useTitle(headline(forTheRoom, seats), ruleset.title);
  useRematch(match);
  useKeptFocus();
  useEffect(() => {
    if (past && awaitsScene && connected) return connection.showSceneOf(past);
  }, [past, awaitsScene, connected, seat]);
  useEffect(clearError, [chanceToMove, covered]);
  useEffect(() => (connected ? clearUnreachable() : undefined), [connected]);

  async function send(move: string | Move): Promise<boolean> {
    try {
      return await connection.move(match, move);
    } catch (error) {
      showError(explain(error));
      return false;
    }
  }

  async function play(move: string | Move): Promise<boolean> {
    const why = typeof move === "string" && ui.warning?.(match, move);
    const act = () => send(move);
    clearError();
    if (past) setPast(undefined);
    else if (why)
      ask({ title: "This move loses the game", text: sentence(why), yes: "Play it anyway", act });
    else return act();
    return false;
  }

  function hide() {
    cover();
    setPast(undefined);
    connection.releaseSeat();
  }

  async function askForHint() {
    const { move } = await client.suggestMove(id, { token: connection.tokenOf(seat) });
    setSuggested({ position, move });
  }

  const action = past ? (
    <button type="button" onClick={() => setPast(undefined)}>
      Back to the present
    </button>
  ) : (
    <>
      {undoing && <Undo connection={connection} match={match} />}
      {playable && !optional && !match.settings?.noHints && (
        <button type="button" aria-disabled={thinking} onClick={() => think(askForHint)}>
          <Icon name="hint" /> {thinking ? "Thinking…" : "Hint"}
        </button>
      )}
    </>
  );
  const talkative = history.some((update) => update.match.forms.some(isChatLine));
  const story = !waiting && entries.some((entry) => entry.story.length > 0) && (
    <Story entries={entries} upTo={shown.revision} talkative={talkative} />
  );

  return (
    <div class={`table ${waiting ? "waiting" : ""}`} data-revision={match.revision}>
      <header class="table-head">
        <h1>{ruleset.title}</h1>
        <RulesButtons ruleset={ruleset} />
        {chat.shown && <ChatButton chat={chat} />}
        <small>{terms(ruleset, match)}</small>
      </header>
      <Players
        ruleset={ruleset}
        ui={ui}
        match={match}
        shown={shown}
        seats={seats}
        connected={connected}
        inPrivate={seats.length === 1 || (shared && !covered)}
        present={state.present}
        onChoose={chooseUser}
      />

      <div class="play-area">
        <StatusBar
          match={present}
          heading={past ? "Looking back" : title}
          action={action}
          connected={connected}
        >
          {past && <Note text={outcome ? `The game has ended. ${title}.` : `${title} now.`} />}
          {sending && !covered && <Note text={`Sending “${sending}”…`} />}
          {!past && result && <p>{result}</p>}
          {!past && <Standings match={match} />}
          {!past && counts && match.settings?.rated && (
            <RatingChanges match={match} token={connection.tokenOf(seat)} />
          )}
          {!past && counts && match.day && seat !== undefined && (
            <DailyResult
              ruleset={ruleset.id}
              day={match.day}
              userId={match.players[seat]?.userId ?? ""}
            />
          )}
          {match.offers.map((offer) => (
            <OpenOffer
              key={offer.revision}
              connection={connection}
              match={match}
              offer={offer}
              seats={seats}
              entries={entries}
              covered={covered}
            />
          ))}
          {match.lapseTime && !waiting && !outcome && (
            <p class="aside">
              {match.day ? "This is your one try. It ends in " : "A first move is due in "}
              <Lapse match={match} connected={connected} />
              {match.day ? "." : ", or the game is off."}
            </p>
          )}
          {optional && match.toMove.length > 0 && (
            <p class="aside">
              {seats.length > 1 ? namesOf(match, [seat]) : "You"} may move too, but nobody waits for
              that.
            </p>
          )}
          {refused && !past && !sending && !hint && <Note text={refused} />}
          {!past && outcome && <AfterTheGame connection={connection} match={match} />}
          {hint && (
            <Hint
              words={ui.describe?.(hint) ?? labelOf(hint, match)}
              play={() => play(hint.notation)}
            />
          )}
        </StatusBar>

        <div class="stage" aria-busy={Boolean(sending)}>
          {covered ? (
            <ScreenCover
              connection={connection}
              ruleset={ruleset}
              match={match}
              seats={seats}
              secret={secret}
              uncover={uncover}
            />
          ) : (
            <ui.Board
              ruleset={ruleset}
              match={shown}
              moves={playable ? match.legalMoves : []}
              awaitsScene={awaitsScene}
              talkative={talkative}
              story={story}
              playable={playable}
              draft={draft}
              hint={hint ? hint.notation : ""}
              sending={sending}
              play={play}
            />
          )}
          {shared && !covered && (
            <button type="button" class="quiet" onClick={hide}>
              Hide my side
            </button>
          )}
          {!shared && !past && <SeatSwitch connection={connection} match={match} seats={seats} />}
        </div>
      </div>

      <div class="sidebar stack">
        {waiting && (
          <WaitingRoom
            connection={connection}
            ruleset={ruleset}
            match={match}
            seats={seats}
            route={route}
            connected={connected}
            onChoose={chooseUser}
          />
        )}
        {!waiting && route.invite && seat === undefined && (
          <p class="panel notice">
            {match.startTime
              ? "This invite's seat has been taken, so you are watching."
              : "This table was cancelled before the game began, so the invite has no seat."}
          </p>
        )}
        {state.unseated && !(waiting && isQuickMatch(id)) && (
          <p class="panel notice" role="status">
            This browser no longer holds its seat: the seat was left, or the host gave it a new
            token.
          </p>
        )}
        {ui.Summary && !covered && <ui.Summary match={shown} />}
        {inPlay && !covered && (
          <PlayerActions
            connection={connection}
            match={match}
            seat={seat}
            seats={seats}
            entries={entries}
            undoing={undoing}
            ask={ask}
          />
        )}
        {chat.shown && (
          <Chat chat={chat} connection={connection} match={match} onChoose={chooseUser} />
        )}
        {entries.length > 0 && !covered && (
          <MoveList entries={entries} ui={ui} shown={past ?? lastStep} show={setPast} />
        )}
        <LinkAndAbort match={match} ask={ask} />
      </div>

      {!covered && <Announcer history={history} headline={title} />}
      <p class="visually-hidden" role="status">
        {past && !covered && `Looking back at ${lookedAt?.text || lookedAt?.story.join(" ")}`}
      </p>
      {chosenUser && (
        <UserDialog
          userId={chosenUser}
          match={match}
          messages={chat.messages}
          onClose={() => chooseUser(undefined)}
        />
      )}
      {question && <Confirm question={question} onClose={() => ask(undefined)} />}
    </div>
  );
}

const labelOf = ({ notation }: Move, { scene, forms }: Match) =>
  scene?.taps.find((tap) => tap.notation === notation && tap.label)?.label ??
  formInWords(notation, forms, labelsIn(scene)) ??
  notation;
