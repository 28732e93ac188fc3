import {
  type Event,
  FailedPrecondition,
  InvalidArgument,
  type Match,
  NotFound,
  OutOfRange,
  PermissionDenied,
} from "turnhall";
import { credentialsOf, dropToken, saveCredentials, tokensOfTab } from "../browser/credentials.ts";
import { Signal } from "../browser/signal.ts";
import { client, clientWithoutRetries, reasonOf } from "./client.ts";
import { pause } from "./polling.ts";

/** A browser has six connections to a host, so a tab hidden this long polls and holds none. */
const BACKGROUND_MS = 10_000;
/** A stream that is this slow to speak is given up, so where streams fail the page polls. */
const FIRST_MESSAGE_MS = 5000;
const RESUME_MS = 500;
const RETRY_MS = 2000;
const PAGE_SIZE = 200;
const FINAL_ERRORS = [NotFound, PermissionDenied, FailedPrecondition, InvalidArgument];

export interface MatchUpdate {
  match: Match;
  events: Event[];
}

/** One token's sight of the match. A spectator's has no token. */
interface Observer {
  token: string;
  seat: number | undefined;
  /** Every revision so far, from the first. */
  history: MatchUpdate[];
}

export interface MatchState {
  /** As the seat that has the screen sees it. Empty until it has been fetched. */
  history: MatchUpdate[];
  /** The seats that this browser holds. */
  seats: number[];
  connected: boolean;
  /** Whether a token turned out to have been revoked. */
  unseated?: boolean;
  /** Why the match cannot be shown. */
  failure?: unknown;
}

/** This tab's place at one match: it follows the match, as whichever of its seats is to move. */
export class MatchConnection {
  readonly state = new Signal<MatchState>({ history: [], seats: [], connected: false });
  #observers: Observer[] = [];
  #observer: Observer | undefined;
  #following = new AbortController();
  #inBackground = false;

  constructor(readonly id: string) {}

  /** Starts to follow the match, and returns the function that stops. */
  start(): () => void {
    const listening = new AbortController();
    const { signal } = listening;
    let timer: number | undefined;
    const attend = () => {
      clearTimeout(timer);
      if (document.hidden) timer = setTimeout(() => this.#setBackground(true), BACKGROUND_MS);
      else if (this.#inBackground) this.#setBackground(false);
    };
    document.addEventListener("visibilitychange", attend, { signal });
    // A stream can take most of a minute to notice that the network has gone.
    for (const change of ["online", "offline"]) {
      addEventListener(change, () => this.#follow(), { signal });
    }
    saveCredentials(this.id);
    attend();
    this.reseat();
    return () => {
      clearTimeout(timer);
      listening.abort();
      this.#following.abort();
    };
  }

  /** Starts afresh from the saved credentials, after a seat has been taken or left. */
  reseat(): void {
    this.#observers = [];
    this.#observer = undefined;
    this.#follow();
  }

  /** Makes a call with a seat's token, and shows its result without waiting for the stream. */
  async act(
    seat: number | undefined,
    call: (token: string) => Promise<{ match?: Match | undefined; events: Event[] }>,
  ): Promise<Match | undefined> {
    const observer = this.#observers.find((each) => each.seat === seat);
    const { match, events } = await call(observer?.token ?? "");
    if (observer && match && match.revision === observer.history.length + 1) {
      observer.history.push({ match, events });
      if (observer === this.#observer) this.#show(observer);
    }
    return match;
  }

  tokenOf(seat: number | undefined): string {
    return this.#observers.find((each) => each.seat === seat)?.token ?? "";
  }

  #setBackground(inBackground: boolean): void {
    this.#inBackground = inBackground;
    this.#follow();
  }

  async #follow(): Promise<void> {
    this.#following.abort();
    this.#following = new AbortController();
    const { signal } = this.#following;
    while (!signal.aborted) {
      try {
        const observer = this.#observer ?? (await this.#sit(signal));
        await this.#catchUp(observer, signal);
        await (this.#inBackground ? pause(BACKGROUND_MS, signal) : this.#watch(observer, signal));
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
        await pause(RETRY_MS, signal);
      }
    }
  }

  /** Asks which seat each token has, and forgets those that have been revoked. */
  async #sit(signal: AbortSignal): Promise<Observer> {
    const { hostToken } = credentialsOf(this.id);
    const observers: Observer[] = [];
    for (const token of tokensOfTab(this.id)) {
      try {
        const { match } = await clientWithoutRetries.getMatch(this.id, { token, signal });
        observers.push({ token, seat: match?.seat, history: [] });
      } catch (error) {
        if (reasonOf(error) !== "TOKEN_INVALID") throw error;
        dropToken(this.id, token);
        this.#change({ unseated: true });
      }
    }
    signal.throwIfAborted();
    this.#observers = observers;
    this.#observer = observers.at(-1) ?? { token: hostToken, seat: undefined, history: [] };
    return this.#observer;
  }

  /** Fetches the last known revision again too, because an outage moves its deadlines. */
  async #catchUp(observer: Observer, signal: AbortSignal): Promise<void> {
    const { token, history } = observer;
    let afterRevision = Math.max(history.length - 1, 0);
    for (;;) {
      const more = { token, signal, afterRevision, pageSize: PAGE_SIZE };
      const { updates, latestRevision } = await clientWithoutRetries.listUpdates(this.id, more);
      signal.throwIfAborted();
      for (const { match, events } of updates) {
        if (match) history[match.revision - 1] = { match, events };
      }
      afterRevision += updates.length;
      if (afterRevision >= latestRevision) break;
    }
    this.#show(observer, { connected: true, failure: undefined });
  }

  async #watch(observer: Observer, signal: AbortSignal): Promise<void> {
    const { token, history } = observer;
    const startOver = (ms: number) => setTimeout(() => signal.aborted || this.#follow(), ms);
    const silence = startOver(FIRST_MESSAGE_MS);
    const revisions = client.watchMatch(this.id, {
      token,
      signal,
      afterRevision: history.length - 1,
      stayOn: true,
      // The client would resume by itself, but starting over also brings the new deadlines.
      onConnection: (connected) => (connected ? clearTimeout(silence) : startOver(RESUME_MS)),
    });
    for await (const { match, events } of revisions) {
      history[match.revision - 1] = { match, events };
      this.#show(observer);
    }
  }

  /** Shows what an observer has heard, and hands the screen on if it is another held seat's turn. */
  #show(observer: Observer, more: Partial<MatchState> = {}): void {
    const match = observer.history.at(-1)?.match;
    const due = this.#observers.filter(
      ({ seat }) => seat !== undefined && match?.toMove.includes(seat) && !match.players[seat]?.bot,
    );
    if (due[0] && !due.includes(observer)) {
      this.#observer = due[0];
      this.#follow();
      return;
    }
    const seats = this.#observers.flatMap(({ seat }) => seat ?? []);
    this.#change({ history: [...observer.history], seats, ...more });
  }

  #change(change: Partial<MatchState>): void {
    this.state.set({ ...this.state.value, ...change });
  }
}
