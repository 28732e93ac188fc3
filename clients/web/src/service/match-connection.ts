import {
  type Event,
  EventKind,
  FailedPrecondition,
  InvalidArgument,
  type Match,
  type Move,
  NotFound,
  OutOfRange,
  PermissionDenied,
  Unavailable,
} from "turnhall";
import { account } from "../browser/account.ts";
import { credentialsOf, markSeen, saveCredentials } from "../browser/credentials.ts";
import { Signal } from "../browser/signal.ts";
import { client, persistentClient, reasonOf } from "./client.ts";
import { dropIfRevoked, isRevoked } from "./guest.ts";
import { MatchChat } from "./match-chat.ts";
import { findObservers, type MatchUpdate, type Observer } from "./observer.ts";
import { refreshOwnMatches } from "./own-matches.ts";
import { pause } from "./polling.ts";
import { canMove, isDue } from "./turns.ts";

/** With a clock, one pause and one check that times out must come to less than five seconds. */
const CHECK_WITH_CLOCK_MS = 2000;
const CHECK_TIMEOUT_MS = 2500;
const CHECK_MS = 5000;
const RETRY_MS = 1000;
const RESUME_MS = 500;
const FINAL_ERRORS = [NotFound, PermissionDenied, FailedPrecondition, InvalidArgument];

export interface MatchState {
  /** As the seat that has the screen sees it. Empty until it has been fetched. */
  history: MatchUpdate[];
  /** The seats that this browser holds. */
  seats: number[];
  connected: boolean;
  /** The seats whose players have the match open. Only a stream tells of them. */
  present?: number[];
  /** The notation or the form's name of a move that is on its way to the server, or "". */
  sending: string;
  /** Whether a token turned out to have been revoked. */
  unseated?: boolean;
  /** Why the match cannot be shown. */
  failure?: unknown;
}

/**
 * This tab's place at one match: it follows the match, as whichever of its seats is to move.
 *
 * A stream brings news at once, but can die without a word or be held back by a proxy. So the page
 * also checks every few seconds, and only those checks decide whether it is connected.
 */
export class MatchConnection {
  readonly state = new Signal<MatchState>({
    history: [],
    seats: [],
    connected: false,
    sending: "",
  });
  readonly chat: MatchChat;
  #observers: Observer[] = [];
  #observer: Observer | undefined;
  #following = new AbortController();
  /** The revision since which names and messages have been kept. */
  #keptSince: number | undefined;
  #sent: { notation: string; from: Match } | undefined;
  /** The position in which a seat asked for the screen, though it may not be the one that is due. */
  #askedIn: Match | undefined;
  /** The forms that this tab has sent, by the revision that each made. */
  readonly #forms = new Map<number, Move>();

  /** `usesScenes` says whether the page draws a game from its scenes. */
  constructor(
    readonly id: string,
    readonly usesScenes: (ruleset: string) => boolean,
  ) {
    this.chat = new MatchChat(id);
  }

  /** Starts to follow the match, and returns the function that stops. */
  start(): () => void {
    const listening = new AbortController();
    const { signal } = listening;
    for (const change of ["online", "offline"]) {
      addEventListener(change, () => this.#follow(), { signal });
    }
    saveCredentials(this.id);
    // The guest decides which seat is this tab's, and whose messages it is sent.
    let reader: string | undefined;
    const stopListening = account.listen((guest) => {
      const before = reader;
      reader = JSON.stringify([guest?.key, guest?.blocked]);
      if (reader !== before) this.reseat();
    });
    addEventListener("pagehide", () => this.#noteUse(), { signal });
    return () => {
      listening.abort();
      stopListening();
      this.#noteUse();
      this.#following.abort();
      // So that an answer which comes late finds no seat to show, and starts nothing again.
      this.#observer = undefined;
    };
  }

  #noteUse(): void {
    saveCredentials(this.id);
    if (this.#observers.some(({ token }) => token === account.value?.key)) markSeen(this.id);
  }

  /** Starts afresh from the saved credentials, and reads the history and the chat again. */
  reseat(): void {
    this.chat.clear();
    this.#keptSince = undefined;
    this.#observers = [];
    this.#observer = undefined;
    this.#follow();
  }

  /** Gives the screen to one of this tab's seats, until it has moved or the turn changes. */
  showSeat(seat: number): void {
    const match = this.state.value.history.at(-1)?.match;
    this.#askedIn = match && { ...match, seat };
    this.#switchTo(this.#observerOf(seat));
  }

  /** Lets the screen go back to a seat that is due. */
  releaseSeat(): void {
    this.#askedIn = undefined;
    if (this.#observer?.history.length) this.#show(this.#observer);
  }

  /**
   * Plays a move in the position that the player sees. It is `sending` until it shows there.
   * Returns false, and does nothing, while another is on its way.
   */
  async move(from: Match, move: string | Move): Promise<boolean> {
    if (this.#sent) return false;
    const notation = typeof move === "string" ? move : (move.form?.name ?? move.notation);
    const sent = { notation, from };
    this.#sent = sent;
    this.#change({});
    try {
      const after = await this.act(from.seat, (token) =>
        persistentClient.makeMove(this.id, move, { token, seenRevision: from.revision }),
      );
      if (after && typeof move !== "string" && move.form) this.#forms.set(after.revision, move);
    } catch (error) {
      // The stream has shown the move, so only the answer was lost.
      if (this.#sent !== sent) return true;
      this.#sent = undefined;
      this.#change({});
      if (!(error instanceof Unavailable)) throw error;
      throw new Error(`The server never confirmed “${notation}”. Play it again if it is missing.`);
    }
    return true;
  }

  formSentAt(revision: number | undefined): Move | undefined {
    return this.#forms.get(revision ?? 0);
  }

  /** Makes a call with a seat's token, and shows its result without waiting for the stream. */
  async act(
    seat: number | undefined,
    call: (token: string) => Promise<{ match?: Match | undefined; events: Event[] }>,
  ): Promise<Match | undefined> {
    const observer = this.#observerOf(seat);
    const { match, events } = await call(observer?.token ?? "").finally(() => this.#noteUse());
    if (observer && match && match.revision === observer.history.length + 1) {
      const update = { match, events };
      // An answer holds no scene. If that cannot be had now, the next check brings the revision.
      if (!this.awaitsScene(update)) observer.history.push(update);
      else await observer.fetchScene(match.revision).catch(() => {});
      if (observer === this.#observer) this.#show(observer);
    }
    return match;
  }

  awaitsScene(update: MatchUpdate | undefined): boolean {
    return update !== undefined && !update.drawn && this.usesScenes(update.match.ruleset);
  }

  /** Fetches a past revision's scene, and returns the function that gives up on it. */
  showSceneOf(revision: number): () => void {
    const [observer, wanted] = [this.#observer, new AbortController()];
    const attempt = async () => {
      if (!observer || wanted.signal.aborted) return;
      try {
        await observer.fetchScene(revision, wanted.signal);
        if (observer === this.#observer) this.#show(observer);
      } catch {
        setTimeout(attempt, RETRY_MS);
      }
    };
    attempt();
    return () => wanted.abort();
  }

  tokenOf(seat: number | undefined): string {
    return this.#observerOf(seat)?.token ?? "";
  }

  #observerOf(seat: number | undefined): Observer | undefined {
    return this.#observers.find((each) => each.seat === seat);
  }

  #switchTo(observer: Observer | undefined): void {
    this.#observer = observer;
    this.#follow();
  }

  async #follow(): Promise<void> {
    this.#following.abort();
    this.#following = new AbortController();
    const { signal } = this.#following;
    let stream: AbortController | undefined;
    signal.addEventListener("abort", () => stream?.abort());
    let failures = 0;
    let checks = 0;
    while (!signal.aborted) {
      try {
        const observer = this.#observer ?? (await this.#identifySeats(signal));
        // A slow network gets longer each time, or no check would ever pass on it.
        const timeoutMs = CHECK_TIMEOUT_MS * Math.min(failures || 1, 4);
        const streamMissedNews = await this.#catchUp(observer, timeoutMs, signal);
        signal.throwIfAborted();
        const match = observer.history.at(-1)?.match;
        if (!stream || streamMissedNews || failures > 0) {
          stream?.abort();
          stream = new AbortController();
          this.#watch(observer, stream.signal);
        }
        // A stream begins with who is present, so without that none has got through.
        const unheard = checks++ > 0 && (!this.state.value.present || streamMissedNews);
        if (unheard && !match?.settings?.noChat) await this.chat.catchUp(observer.token, signal);
        failures = 0;
        const { clock, timerDeadline, outcome } = match ?? {};
        await pause((clock || timerDeadline) && !outcome ? CHECK_WITH_CLOCK_MS : CHECK_MS, signal);
      } catch (error) {
        if (signal.aborted) return;
        if (FINAL_ERRORS.some((kind) => error instanceof kind)) {
          this.#following.abort();
          return this.#change({ failure: error });
        }
        // Its token has been revoked, or its history is of a store that has since been restored.
        if (reasonOf(error) === "TOKEN_INVALID" || error instanceof OutOfRange) {
          this.#observer = undefined;
          this.chat.clear();
        } else if (isRevoked(error)) await dropIfRevoked(error, this.#observer?.token ?? "");
        else this.#change({ connected: false });
        failures += 1;
        await pause(RETRY_MS, signal);
      }
    }
  }

  async #identifySeats(signal: AbortSignal): Promise<Observer> {
    // This may be a rematch that was agreed while the browser was away.
    if (credentialsOf(this.id).tokens.length === 0) await refreshOwnMatches();
    const { seated, unseated } = await findObservers(this.id, signal, () =>
      this.#change({ unseated: true }),
    );
    signal.throwIfAborted();
    this.#observers = seated;
    this.#observer = seated.at(-1) ?? unseated;
    return this.#observer;
  }

  /** Fetches and shows what is new, and says whether there was anything. */
  async #catchUp(observer: Observer, timeoutMs: number, signal: AbortSignal): Promise<boolean> {
    const { history } = observer;
    const foundNews = await observer.catchUp(timeoutMs, signal);
    if (this.awaitsScene(history.at(-1))) await observer.fetchScene(history.length, signal);
    signal.throwIfAborted();
    this.#show(observer, { connected: true, failure: undefined });
    return foundNews;
  }

  async #watch(observer: Observer, signal: AbortSignal): Promise<void> {
    const { token, history } = observer;
    const startOver = (ms: number) => setTimeout(() => signal.aborted || this.#follow(), ms);
    const withScene = this.usesScenes(history.at(-1)?.match.ruleset ?? "");
    const revisions = client.watchMatch(this.id, {
      token,
      signal,
      afterRevision: history.length - 1,
      stayOn: true,
      withScene,
      withPresence: true,
      afterMessage: this.chat.readUpTo,
      // The client would resume by itself, but starting over also tells whether the server is there.
      onConnection: (connected) => connected || startOver(RESUME_MS),
    });
    try {
      for await (const { match, events, presence, messages } of revisions) {
        // Revisions that arrived together still come, though the screen has changed hands.
        if (signal.aborted) return;
        if (presence) this.#change({ present: presence.seats });
        this.chat.receive(messages);
        if (!match) continue;
        history[match.revision - 1] = { match, events, drawn: withScene };
        this.#show(observer);
      }
    } catch {
      // The next check meets the same refusal, and deals with it.
    }
  }

  /**
   * Shows what an observer has heard, and hands the screen on if it is another held seat's turn.
   * A secret turn names no other seat, so the screen stays where it is and gives nobody away.
   */
  #show(observer: Observer, more: Partial<MatchState> = {}): void {
    const { history } = observer;
    const match = history.at(-1)?.match;
    if (!match) return;
    if (this.#isOutdated(observer, match)) {
      this.reseat();
      return;
    }
    if (this.#askedIn && !keepsScreen(this.#askedIn, match, history)) this.#askedIn = undefined;
    const due = this.#observers.filter(({ seat }) => isDue(match, seat));
    if (due[0] && !due.includes(observer) && !this.#askedIn) {
      // The next seat may not be told of this one's move.
      if (this.#sent && hasMovedSince(this.#sent.from, history)) this.#sent = undefined;
      this.#switchTo(due[0]);
      return;
    }
    if (this.#sent && (match.outcome || hasMovedSince(this.#sent.from, history))) {
      this.#sent = undefined;
    }
    const seats = this.#observers.flatMap(({ seat }) => seat ?? []);
    this.#change({ history: [...history], seats, ...more });
  }

  /** Whether a seat has been gained, lost or renumbered, or somebody's name and words erased. */
  #isOutdated(observer: Observer, match: Match): boolean {
    this.#keptSince ??= observer.firstReadAt;
    const since = observer.history.slice(this.#keptSince);
    return (
      match.seat !== observer.seat ||
      this.#observers.some(({ tableSize }) => tableSize > match.players.length) ||
      since.some(({ events }) => events.some((each) => each.kind === EventKind.FORGOTTEN))
    );
  }

  #change(change: Partial<MatchState>): void {
    this.state.set({ ...this.state.value, ...change, sending: this.#sent?.notation ?? "" });
  }
}

function keepsScreen(askedIn: Match, match: Match, history: MatchUpdate[]): boolean {
  const sameTurn = askedIn.toMove.join() === match.toMove.join();
  return sameTurn && canMove(match, askedIn.seat) && !hasMovedSince(askedIn, history);
}

function hasMovedSince({ revision, seat }: Match, history: MatchUpdate[]): boolean {
  return history
    .slice(revision)
    .some(({ events }) =>
      events.some((each) => each.kind === EventKind.MOVED && each.seat === seat),
    );
}
