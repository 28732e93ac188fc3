import type { Event, Match } from "turnhall";
import { account } from "../browser/account.ts";
import { credentialsOf, dropToken, tokensOfTab } from "../browser/credentials.ts";
import { reader, reasonOf } from "./client.ts";
import { dropIfRevoked, isRevoked } from "./guest.ts";

const CHECK_PAGE_SIZE = 5;
const PAGE_SIZE = 200;

export interface MatchUpdate {
  match: Match;
  events: Event[];
  /** Whether it was fetched with its scene. The game may still have drawn none. */
  drawn?: boolean;
}

/** One seat's sight of a match, or a spectator's. */
export class Observer {
  /** Every revision so far, from the first. */
  readonly history: MatchUpdate[] = [];
  /** The latest revision when the history was first fetched. */
  firstReadAt: number | undefined;

  constructor(
    readonly matchId: string,
    /** A seat's token, the host's, the guest's key or "". */
    readonly token: string,
    readonly seat?: number,
    /** How many seats the table had when `seat` was read. An early start closes them up. */
    readonly tableSize = 0,
  ) {}

  /**
   * Fetches what is new, and says whether there was anything. It fetches the last known revision
   * again too, because an outage moves its deadlines.
   */
  async catchUp(timeoutMs: number, signal: AbortSignal): Promise<boolean> {
    const { matchId, token, history } = this;
    let afterRevision = Math.max(history.length - 1, 0);
    let foundNews = false;
    for (let isCheck = history.length > 0; ; isCheck = false) {
      const pageSize = isCheck ? CHECK_PAGE_SIZE : PAGE_SIZE;
      const more = { token, signal, afterRevision, pageSize };
      const page = await reader(isCheck ? timeoutMs : undefined).listUpdates(matchId, more);
      signal.throwIfAborted();
      this.firstReadAt ??= page.latestRevision;
      foundNews ||= page.latestRevision > history.length;
      for (const { match, events } of page.updates) {
        if (!match) continue;
        const known = history[match.revision - 1];
        match.scene = known?.match.scene;
        history[match.revision - 1] = { match, events, drawn: known?.drawn };
      }
      afterRevision += page.updates.length;
      if (afterRevision >= page.latestRevision) return foundNews;
    }
  }

  /** Scenes are fetched one at a time, so that the server never draws a whole history. */
  async fetchScene(revision: number, signal?: AbortSignal): Promise<void> {
    const { matchId, token, history } = this;
    const more = { token, signal, afterRevision: revision - 1, pageSize: 1, withScene: true };
    const [update] = (await reader().listUpdates(matchId, more)).updates;
    if (update?.match && !history[revision - 1]?.drawn) {
      history[revision - 1] = { match: update.match, events: update.events, drawn: true };
    }
  }
}

/**
 * Asks which seats this tab has, and how it looks on without one. It forgets each token that has
 * been revoked, and tells of that.
 */
export async function findObservers(
  id: string,
  signal: AbortSignal,
  onRevoked: () => void,
): Promise<{ seated: Observer[]; unseated: Observer }> {
  const seated: Observer[] = [];
  let hostsKey = "";
  for (const token of tokensOfTab(id)) {
    try {
      const { match } = await reader().getMatch(id, { token, signal });
      if (match?.hosting) hostsKey = token;
      if (match?.seat === undefined) continue;
      seated.push(new Observer(id, token, match.seat, match.players.length));
    } catch (error) {
      if (reasonOf(error) === "NO_SPECTATORS") continue;
      if (isRevoked(error)) await dropIfRevoked(error, token);
      else if (reasonOf(error) === "TOKEN_INVALID") {
        dropToken(id, token);
        onRevoked();
      } else throw error;
    }
  }
  // The host and a challenged guest may look even at a private match. A host's key comes before
  // their token, which ends when they sign their other devices out.
  const onlooker = hostsKey || credentialsOf(id).hostToken || (account.value?.key ?? "");
  return { seated, unseated: new Observer(id, onlooker) };
}
