import {
  type Event,
  FailedPrecondition,
  InvalidArgument,
  type Match,
  NotFound,
  OutOfRange,
  PermissionDenied,
} from "turnhall";
import { dropToken, keep, keysOf, tokensHere } from "../browser/keyring.ts";
import { Signal } from "../browser/signal.ts";
import { client, impatientClient, reasonOf } from "./client.ts";
import { pause } from "./polling.ts";

/** A browser has six connections to a host, so a tab hidden this long polls and holds none. */
const DOZE_MS = 10_000;
/** A stream that is this slow to speak is given up, so where streams fail the page polls. */
const FIRST_WORD_MS = 5000;
const RESUME_MS = 500;
const RETRY_MS = 2000;
const PAGE_SIZE = 200;
const FINAL_ERRORS = [NotFound, PermissionDenied, FailedPrecondition, InvalidArgument];

export interface Told {
  match: Match;
  events: Event[];
}

/** One token's sight of the match. A spectator's has no token. */
interface Chair {
  token: string;
  seat: number | undefined;
  /** Every revision so far, from the first. */
  history: Told[];
}

export interface Scene {
  /** As the seat that has the screen sees it. Empty until it has been fetched. */
  history: Told[];
  /** The seats that this browser holds. */
  seats: number[];
  connected: boolean;
  /** Whether a token turned out to have been revoked. */
  unseated?: boolean;
  /** Why the match cannot be shown. */
  failure?: unknown;
}

/** This tab's place at one match: it follows the match, as whichever of its seats is to move. */
export class Sitting {
  readonly scene = new Signal<Scene>({ history: [], seats: [], connected: false });
  #chairs: Chair[] = [];
  #chair: Chair | undefined;
  #following = new AbortController();
  #dozing = false;

  constructor(readonly id: string) {}

  /** Starts to follow the match, and returns the function that stops. */
  start(): () => void {
    const listening = new AbortController();
    const { signal } = listening;
    let timer: number | undefined;
    const attend = () => {
      clearTimeout(timer);
      if (document.hidden) timer = setTimeout(() => this.#doze(true), DOZE_MS);
      else if (this.#dozing) this.#doze(false);
    };
    document.addEventListener("visibilitychange", attend, { signal });
    // A stream can take most of a minute to notice that the network has gone.
    for (const change of ["online", "offline"]) {
      addEventListener(change, () => this.#follow(), { signal });
    }
    keep(this.id);
    attend();
    this.reseat();
    return () => {
      clearTimeout(timer);
      listening.abort();
      this.#following.abort();
    };
  }

  /** Starts afresh from the keyring, after a seat has been taken or left. */
  reseat(): void {
    this.#chairs = [];
    this.#chair = undefined;
    this.#follow();
  }

  /** Makes a call with a seat's token, and shows its result without waiting for the stream. */
  async act(
    seat: number | undefined,
    call: (token: string) => Promise<{ match?: Match | undefined; events: Event[] }>,
  ): Promise<Match | undefined> {
    const chair = this.#chairs.find((each) => each.seat === seat);
    const { match, events } = await call(chair?.token ?? "");
    if (chair && match && match.revision === chair.history.length + 1) {
      chair.history.push({ match, events });
      if (chair === this.#chair) this.#show(chair);
    }
    return match;
  }

  tokenOf(seat: number | undefined): string {
    return this.#chairs.find((each) => each.seat === seat)?.token ?? "";
  }

  #doze(dozing: boolean): void {
    this.#dozing = dozing;
    this.#follow();
  }

  async #follow(): Promise<void> {
    this.#following.abort();
    this.#following = new AbortController();
    const { signal } = this.#following;
    while (!signal.aborted) {
      try {
        const chair = this.#chair ?? (await this.#sit(signal));
        await this.#catchUp(chair, signal);
        await (this.#dozing ? pause(DOZE_MS, signal) : this.#watch(chair, signal));
      } catch (error) {
        if (signal.aborted) return;
        if (FINAL_ERRORS.some((kind) => error instanceof kind)) {
          this.#following.abort();
          return this.#change({ failure: error });
        }
        // Its token has been revoked, or its history is of a store that has since been restored.
        if (reasonOf(error) === "TOKEN_INVALID" || error instanceof OutOfRange) {
          this.#chair = undefined;
        } else this.#change({ connected: false });
        await pause(RETRY_MS, signal);
      }
    }
  }

  /** Asks which seat each token has, and forgets those that have been revoked. */
  async #sit(signal: AbortSignal): Promise<Chair> {
    const { hostToken } = keysOf(this.id);
    const chairs: Chair[] = [];
    for (const token of tokensHere(this.id)) {
      try {
        const { match } = await impatientClient.getMatch(this.id, { token, signal });
        chairs.push({ token, seat: match?.seat, history: [] });
      } catch (error) {
        if (reasonOf(error) !== "TOKEN_INVALID") throw error;
        dropToken(this.id, token);
        this.#change({ unseated: true });
      }
    }
    signal.throwIfAborted();
    this.#chairs = chairs;
    this.#chair = chairs.at(-1) ?? { token: hostToken, seat: undefined, history: [] };
    return this.#chair;
  }

  /** Fetches the last known revision again too, because an outage moves its deadlines. */
  async #catchUp(chair: Chair, signal: AbortSignal): Promise<void> {
    const { token, history } = chair;
    let afterRevision = Math.max(history.length - 1, 0);
    for (;;) {
      const more = { token, signal, afterRevision, pageSize: PAGE_SIZE };
      const { updates, latestRevision } = await impatientClient.listUpdates(this.id, more);
      signal.throwIfAborted();
      for (const { match, events } of updates) {
        if (match) history[match.revision - 1] = { match, events };
      }
      afterRevision += updates.length;
      if (afterRevision >= latestRevision) break;
    }
    this.#show(chair, { connected: true, failure: undefined });
  }

  async #watch(chair: Chair, signal: AbortSignal): Promise<void> {
    const { token, history } = chair;
    const startOver = (ms: number) => setTimeout(() => signal.aborted || this.#follow(), ms);
    const silence = startOver(FIRST_WORD_MS);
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
      this.#show(chair);
    }
  }

  /** Shows what a chair has heard, and hands the screen on if it is another held seat's turn. */
  #show(chair: Chair, more: Partial<Scene> = {}): void {
    const match = chair.history.at(-1)?.match;
    const due = this.#chairs.filter(
      ({ seat }) => seat !== undefined && match?.toMove.includes(seat) && !match.players[seat]?.bot,
    );
    if (due[0] && !due.includes(chair)) {
      this.#chair = due[0];
      this.#follow();
      return;
    }
    const seats = this.#chairs.flatMap(({ seat }) => seat ?? []);
    this.#change({ history: [...chair.history], seats, ...more });
  }

  #change(change: Partial<Scene>): void {
    this.scene.set({ ...this.scene.value, ...change });
  }
}
