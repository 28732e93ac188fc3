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
import { credentialsOf, dropToken, saveCredentials, tokensOfTab } from "../browser/credentials.ts";
import { Signal } from "../browser/signal.ts";
import { client, persistentClient, reader, reasonOf } from "./client.ts";
import { refreshOwnMatches } from "./own-matches.ts";
import { pause } from "./polling.ts";
import { canMove, isDue } from "./turns.ts";

/** A browser has six connections to a host, so a tab hidden this long holds no stream. */
const BACKGROUND_MS = 10_000;
/** With a clock, one pause and one check that times out must come to less than five seconds. */
const CHECK_WITH_CLOCK_MS = 2000;
const CHECK_TIMEOUT_MS = 2500;
const CHECK_MS = 5000;
const RETRY_MS = 1000;
const RESUME_MS = 500;
const CHECK_PAGE_SIZE = 5;
const PAGE_SIZE = 200;
const FINAL_ERRORS = [NotFound, PermissionDenied, FailedPrecondition, InvalidArgument];

export interface MatchUpdate {
  match: Match;
  events: Event[];
  /** Whether it was fetched with its scene. The game may still have drawn none. */
  drawn?: boolean;
}

/** One token's sight of the match. A spectator's has no token. */
interface Observer {
  token: string;
  seat: number | undefined;
  /** How many seats the table had when `seat` was read. An early start closes them up. */
  tableSize: number;
  /** Every revision so far, from the first. */
  history: MatchUpdate[];
}

export interface MatchState {
  /** As the seat that has the screen sees it. Empty until it has been fetched. */
  history: MatchUpdate[];
  /** The seats that this browser holds. */
  seats: number[];
  connected: boolean;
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
  #observers: Observer[] = [];
  #observer: Observer | undefined;
  #following = new AbortController();
  #inBackground = false;
  #sent: { notation: string; from: Match } | undefined;
  /** The position in which a seat asked for the screen, though it may not be the one that is due. */
  #askedIn: Match | undefined;
  /** The forms that this tab has sent, by the revision that each made. */
  readonly #forms = new Map<number, Move>();

  /** `usesScenes` says whether the page draws a game from its scenes. */
  constructor(
    readonly id: string,
    readonly usesScenes: (ruleset: string) => boolean,
  ) {}

  /** Starts to follow the match, and returns the function that stops. */
  start(): () => void {
    const listening = new AbortController();
    const { signal } = listening;
    let timer: number | undefined;
    const onVisibility = () => {
      clearTimeout(timer);
      if (document.hidden) timer = setTimeout(() => this.#setBackground(true), BACKGROUND_MS);
      else if (this.#inBackground) this.#setBackground(false);
    };
    document.addEventListener("visibilitychange", onVisibility, { signal });
    for (const change of ["online", "offline"]) {
      addEventListener(change, () => this.#follow(), { signal });
    }
    saveCredentials(this.id);
    onVisibility();
    this.reseat();
    return () => {
      clearTimeout(timer);
      listening.abort();
      saveCredentials(this.id);
      this.#following.abort();
      // So that an answer which comes late finds no seat to show, and starts nothing again.
      this.#observer = undefined;
    };
  }

  /** Starts afresh from the saved credentials, after a seat has been taken or left. */
  reseat(): void {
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
    const { match, events } = await call(observer?.token ?? "").finally(() =>
      saveCredentials(this.id),
    );
    if (observer && match && match.revision === observer.history.length + 1) {
      const update = { match, events };
      // An answer holds no scene. If that cannot be had now, the next check brings the revision.
      if (!this.awaitsScene(update)) observer.history.push(update);
      else await this.#fetchScene(observer, match.revision).catch(() => {});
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
        await this.#fetchScene(observer, revision, wanted.signal);
        if (observer === this.#observer) this.#show(observer);
      } catch {
        setTimeout(attempt, RETRY_MS);
      }
    };
    attempt();
    return () => wanted.abort();
  }

  /** Scenes are fetched one at a time, so that the server never draws a whole history. */
  async #fetchScene({ token, history }: Observer, revision: number, signal?: AbortSignal) {
    const more = { token, signal, afterRevision: revision - 1, pageSize: 1, withScene: true };
    const [update] = (await reader().listUpdates(this.id, more)).updates;
    if (update?.match && !history[revision - 1]?.drawn) {
      history[revision - 1] = { match: update.match, events: update.events, drawn: true };
    }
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

  #setBackground(inBackground: boolean): void {
    this.#inBackground = inBackground;
    this.#follow();
  }

  async #follow(): Promise<void> {
    this.#following.abort();
    this.#following = new AbortController();
    const { signal } = this.#following;
    let stream: AbortController | undefined;
    signal.addEventListener("abort", () => stream?.abort());
    let failures = 0;
    while (!signal.aborted) {
      try {
        const observer = this.#observer ?? (await this.#identifySeats(signal));
        // A slow network gets longer each time, or no check would ever pass on it.
        const timeoutMs = CHECK_TIMEOUT_MS * Math.min(failures || 1, 4);
        const streamMissedNews = await this.#catchUp(observer, timeoutMs, signal);
        signal.throwIfAborted();
        if (!this.#inBackground && (!stream || streamMissedNews || failures > 0)) {
          stream?.abort();
          stream = new AbortController();
          this.#watch(observer, stream.signal);
        }
        failures = 0;
        const { clock, timerDeadline, outcome } = observer.history.at(-1)?.match ?? {};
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
        } else this.#change({ connected: false });
        failures += 1;
        await pause(RETRY_MS, signal);
      }
    }
  }

  /** Asks which seat each token has, and forgets those that have been revoked. */
  async #identifySeats(signal: AbortSignal): Promise<Observer> {
    // This may be a rematch that was agreed while the browser was away.
    if (tokensOfTab(this.id).length === 0) await refreshOwnMatches();
    const { hostToken } = credentialsOf(this.id);
    const observers: Observer[] = [];
    for (const token of tokensOfTab(this.id)) {
      try {
        const { match } = await reader().getMatch(this.id, { token, signal });
        observers.push({
          token,
          seat: match?.seat,
          tableSize: match?.players.length ?? 0,
          history: [],
        });
      } catch (error) {
        if (reasonOf(error) !== "TOKEN_INVALID") throw error;
        dropToken(this.id, token);
        this.#change({ unseated: true });
      }
    }
    signal.throwIfAborted();
    this.#observers = observers;
    const spectator = { token: hostToken, seat: undefined, tableSize: 0, history: [] };
    this.#observer = observers.at(-1) ?? spectator;
    return this.#observer;
  }

  /**
   * Fetches what is new, and says whether there was anything. It fetches the last known revision
   * again too, because an outage moves its deadlines.
   */
  async #catchUp(observer: Observer, timeoutMs: number, signal: AbortSignal): Promise<boolean> {
    const { token, history } = observer;
    let afterRevision = Math.max(history.length - 1, 0);
    let foundNews = false;
    for (let isCheck = history.length > 0; ; isCheck = false) {
      const more = {
        token,
        signal,
        afterRevision,
        pageSize: isCheck ? CHECK_PAGE_SIZE : PAGE_SIZE,
      };
      const page = await reader(isCheck ? timeoutMs : undefined).listUpdates(this.id, more);
      signal.throwIfAborted();
      foundNews ||= page.latestRevision > history.length;
      for (const { match, events } of page.updates) {
        if (!match) continue;
        const known = history[match.revision - 1];
        match.scene = known?.match.scene;
        history[match.revision - 1] = { match, events, drawn: known?.drawn };
      }
      afterRevision += page.updates.length;
      if (afterRevision >= page.latestRevision) break;
    }
    if (this.awaitsScene(history.at(-1))) await this.#fetchScene(observer, history.length, signal);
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
      // The client would resume by itself, but starting over also tells whether the server is there.
      onConnection: (connected) => connected || startOver(RESUME_MS),
    });
    try {
      for await (const { match, events } of revisions) {
        // Revisions that arrived together still come, though the screen has changed hands.
        if (signal.aborted) return;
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
    if (this.#observers.some(({ tableSize }) => tableSize > match.players.length)) {
      this.#switchTo(undefined);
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
