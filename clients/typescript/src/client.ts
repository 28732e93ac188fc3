/** The client: one method for each call of GameService. */

import { create } from "@bufbuild/protobuf";
import { timestampMs } from "@bufbuild/protobuf/wkt";
import { Code } from "@connectrpc/connect";
import { type Caller, type ClientOptions, Connection } from "./connection.js";
import { Unavailable } from "./errors.js";
import { DeleteMatchResponseSchema } from "./gen/turnhall/v1/host_pb.js";
import type { Match, Move, OfferKind } from "./gen/turnhall/v1/match_pb.js";
import type { WatchMatchResponse } from "./gen/turnhall/v1/play_pb.js";
import { ForgetUserResponseSchema } from "./gen/turnhall/v1/user_pb.js";
import type * as o from "./options.js";
import { duration, moveMessage, newId, optionTexts, type Seat, seats } from "./values.js";

/** One revision from a watch. Heartbeats are hidden, so `match` is always there. */
export type Revision = WatchMatchResponse & { match: Match };

const THINKING_MS = 50_000;

/** A client for a Turnhall service. It retries safely, and resumes a watch by itself. */
export class Client {
  readonly #connection: Connection;
  #clockOffsetMs = 0;

  /** @param url The server's HTTP port, such as `location.origin`. */
  constructor(url = "http://127.0.0.1:8080", options: ClientOptions = {}) {
    this.#connection = new Connection(url, options);
  }

  /** Add this to `Date.now()` for the server's time. It is 0 until a watch hears a heartbeat. */
  get clockOffsetMs(): number {
    return this.#clockOffsetMs;
  }

  /** Lists the games that the service hosts. */
  async listRulesets(more: o.SceneOptions = {}) {
    const { withScene } = more;
    return this.#connection.send(more, (stub, call) => stub.listRulesets({ withScene }, call));
  }

  /** Creates a match. Each player is a name, `bot()`, a `User`, or `null` for an open seat. */
  async createMatch(ruleset: string, players: readonly Seat[], more: o.CreateMatchOptions = {}) {
    const request = {
      ...identified(more),
      ruleset,
      players: seats(players),
      options: optionTexts(more.options),
    };
    return this.#connection.send(more, (stub, call) => stub.createMatch(request, call));
  }

  /**
   * Takes an open seat, or accepts a challenge. A user needs no `name`, and the host's `token` does
   * instead of an invite code.
   */
  async joinMatch(matchId: string, name = "", more: o.JoinMatchOptions = {}) {
    const request = { ...identified(more), matchId, name, options: optionTexts(more.options) };
    return this.#connection.send(more, (stub, call) => stub.joinMatch(request, call));
  }

  /** Takes a seat at a pool's waiting table, or opens one. */
  async quickMatch(pool: string, ruleset: string, name = "", more: o.QuickMatchOptions = {}) {
    const options = optionTexts(more.options);
    const seatOptions = optionTexts(more.seatOptions);
    const request = { ...identified(more), pool, ruleset, name, options, seatOptions };
    return this.#connection.send(more, (stub, call) => stub.quickMatch(request, call));
  }

  /** Gives up a seat or a challenge before the start. The host may empty a bot's `seat`. */
  async leaveMatch(matchId: string, more: o.LeaveMatchOptions = {}) {
    const request = { ...identified(more), matchId };
    return this.#connection.send(more, (stub, call) => stub.leaveMatch(request, call));
  }

  /** Lists one page of matches, newest first. */
  async listMatches(more: o.ListMatchesOptions = {}) {
    const request = { ...more };
    return this.#connection.send(more, (stub, call) => stub.listMatches(request, call));
  }

  /** Fetches a match as it is now. */
  async getMatch(matchId: string, more: o.GetMatchOptions = {}) {
    const request = { matchId, withScene: more.withScene, withPresence: more.withPresence };
    return this.#connection.send(more, (stub, call) => stub.getMatch(request, call));
  }

  /** Makes a move, given as text, as one of `legalMoves`, or by `form()` or `typedMove()`. */
  async makeMove(matchId: string, move: string | Move, more: o.MakeMoveOptions = {}) {
    const request = { ...identified(more), matchId, move: moveMessage(move) };
    return this.#connection.send(more, (stub, call) => stub.makeMove(request, call));
  }

  /**
   * Yields each revision once and in order, from the present or after `afterRevision`. It outlasts
   * broken connections and restarts, and ends with the game unless `stayOn`.
   */
  watchMatch(
    matchId: string,
    more?: o.WatchMatchOptions & { withPresence?: false; afterMessage?: undefined },
  ): AsyncGenerator<Revision, void>;
  /** Also yields items that have `presence` or `messages`, and no `match`. */
  watchMatch(matchId: string, more: o.WatchPeopleOptions): AsyncGenerator<WatchMatchResponse, void>;
  watchMatch(matchId: string, more: o.WatchPeopleOptions = {}) {
    const { stayOn, withScene, withPresence } = more;
    const fixed = { matchId, stayOn, withScene, withPresence, earlyHeartbeat: true };
    let { afterRevision, afterMessage } = more;
    return this.#connection.follow(
      more,
      (stub, call) => stub.watchMatch({ ...fixed, afterRevision, afterMessage }, call),
      ({ match, heartbeatTime, presence, messages }) => {
        if (heartbeatTime) this.#clockOffsetMs = timestampMs(heartbeatTime) - Date.now();
        afterMessage = messages.at(-1)?.number ?? afterMessage;
        if (!match) return messages.length > 0 || presence !== undefined;
        if (match.revision <= (afterRevision ?? 0)) return false;
        if (afterRevision !== undefined && match.revision > afterRevision + 1) {
          const sentence = `the stream skipped revision ${afterRevision + 1}`;
          throw new Unavailable(sentence, Code.Unavailable);
        }
        afterRevision = match.revision;
        return true;
      },
    );
  }

  /** Asks what a bot, by default the best, would play for this seat. */
  async suggestMove(matchId: string, more: o.SuggestMoveOptions = {}) {
    const request = { matchId, bot: more.bot };
    return this.#connection.send(more, (stub, call) => stub.suggestMove(request, call), {
      waitMs: THINKING_MS,
    });
  }

  /** Forfeits a seat. */
  async resign(matchId: string, more: o.Writer = {}) {
    const request = { ...identified(more), matchId };
    return this.#connection.send(more, (stub, call) => stub.resign(request, call));
  }

  /** Proposes a draw, a takeback or a rematch. */
  async makeOffer(matchId: string, kind: OfferKind, more: o.Writer = {}) {
    const request = { ...identified(more), matchId, kind };
    return this.#connection.send(more, (stub, call) => stub.makeOffer(request, call));
  }

  /** Accepts or declines the offer that was made at `offerRevision`. */
  async answerOffer(matchId: string, offerRevision: number, accept: boolean, more: o.Writer = {}) {
    const request = { ...identified(more), matchId, offerRevision, accept };
    return this.#connection.send(more, (stub, call) => stub.answerOffer(request, call));
  }

  /** Withdraws the seat's own offer, which was made at `offerRevision`. */
  async withdrawOffer(matchId: string, offerRevision: number, more: o.Writer = {}) {
    const request = { ...identified(more), matchId, offerRevision };
    return this.#connection.send(more, (stub, call) => stub.withdrawOffer(request, call));
  }

  /** Adds a message to a match's chat. */
  async say(matchId: string, text: string, more: o.Writer = {}) {
    const request = { ...identified(more), matchId, text };
    return this.#connection.send(more, (stub, call) => stub.say(request, call));
  }

  /** Lists one page of messages. If there is none yet, it waits up to `waitMs` for the next. */
  async listMessages(matchId: string, more: o.ListMessagesOptions = {}) {
    const { waitMs = 0 } = more;
    const request = { ...more, matchId, wait: duration(waitMs) };
    return this.#connection.send(more, (stub, call) => stub.listMessages(request, call), {
      waitMs,
    });
  }

  /** Lists one page of revisions. If there is none yet, it waits up to `waitMs` for the next. */
  async listUpdates(matchId: string, more: o.ListUpdatesOptions = {}) {
    const { waitMs = 0 } = more;
    const request = { ...more, matchId, wait: duration(waitMs) };
    return this.#connection.send(more, (stub, call) => stub.listUpdates(request, call), { waitMs });
  }

  /** Writes a finished match as a game record. */
  async exportMatch(matchId: string, caller: Caller = {}) {
    return this.#connection.send(caller, (stub, call) => stub.exportMatch({ matchId }, call));
  }

  /** Creates a match from a game record, given as text or as a file's bytes. */
  async importMatch(record: string | Uint8Array, more: o.ImportMatchOptions = {}) {
    const source =
      typeof record === "string"
        ? ({ case: "record", value: record } as const)
        : ({ case: "recordFile", value: record } as const);
    const request = { ...identified(more), source, players: seats(more.players ?? []) };
    return this.#connection.send(more, (stub, call) => stub.importMatch(request, call));
  }

  /** For the host: fills an open seat with a bot. */
  async seatBot(matchId: string, bot = "best", more: o.SeatBotOptions = {}) {
    const request = { ...identified(more), matchId, bot };
    return this.#connection.send(more, (stub, call) => stub.seatBot(request, call));
  }

  /** For the host: starts a match that has enough players. Open seats go, and the rest close up. */
  async startMatch(matchId: string, more: o.Writer = {}) {
    const request = { ...identified(more), matchId };
    return this.#connection.send(more, (stub, call) => stub.startMatch(request, call));
  }

  /** For the host: gives a seat a new token. The old one stops working. */
  async replaceToken(matchId: string, seat: number, more: o.Writer = {}) {
    const request = { ...identified(more), matchId, seat };
    return this.#connection.send(more, (stub, call) => stub.replaceToken(request, call));
  }

  /** For the host: ends a match with no winner. */
  async abortMatch(matchId: string, more: o.Writer = {}) {
    const request = { ...identified(more), matchId };
    return this.#connection.send(more, (stub, call) => stub.abortMatch(request, call));
  }

  /** For the host: erases a match. */
  async deleteMatch(matchId: string, caller: Caller = {}) {
    return this.#connection.send(caller, (stub, call) => stub.deleteMatch({ matchId }, call), {
      settle: ({ reason }) =>
        reason === "MATCH_NOT_FOUND" ? create(DeleteMatchResponseSchema) : undefined,
    });
  }

  /** Lists one page of the user's or the operator's change feed, and can wait for a change. */
  async listChanges(more: o.ListChangesOptions = {}) {
    const { waitMs = 0 } = more;
    const request = { ...more, wait: duration(waitMs) };
    return this.#connection.send(more, (stub, call) => stub.listChanges(request, call), { waitMs });
  }

  /** Yields each batch of the same feed after `cursor`, for as long as it is read. */
  watchChanges(more: o.WatchChangesOptions = {}) {
    const { fromNow } = more;
    let { cursor } = more;
    return this.#connection.follow(
      more,
      (stub, call) => stub.watchChanges({ cursor, fromNow }, call),
      (batch) => {
        cursor = batch.cursor || cursor;
        return batch.changes.length > 0;
      },
    );
  }

  /** Makes a user who needs no sign-in. The answer's `key` is their `credential`. */
  async createGuest(name: string, more: o.Writer = {}) {
    const request = { ...identified(more), name };
    return this.#connection.send(more, (stub, call) => stub.createGuest(request, call), {
      anonymous: true,
    });
  }

  /** Fetches the caller, or another user. */
  async getUser(userId = "", more: o.UserOptions = {}) {
    const request = { userId, externalId: more.externalId };
    return this.#connection.send(more, (stub, call) => stub.getUser(request, call));
  }

  /** Changes the caller's name. */
  async renameUser(name: string, caller: Caller = {}) {
    return this.#connection.send(caller, (stub, call) => stub.renameUser({ name }, call));
  }

  /** Makes a short-lived code with which another device can become the calling guest. */
  async createLink(caller: Caller = {}) {
    return this.#connection.send(caller, (stub, call) => stub.createLink({}, call));
  }

  /** Trades a link's code for a key of the guest who made it. */
  async redeemLink(code: string, more: o.Writer = {}) {
    const request = { ...identified(more), code };
    return this.#connection.send(more, (stub, call) => stub.redeemLink(request, call), {
      anonymous: true,
    });
  }

  /** Ends a user's seat tokens, and every key but the one that makes this call. */
  async revokeKeys(userId = "", caller: Caller = {}) {
    return this.#connection.send(caller, (stub, call) => stub.revokeKeys({ userId }, call));
  }

  /** Stops another user's challenges and messages. */
  async blockUser(userId: string, caller: Caller = {}) {
    return this.#connection.send(caller, (stub, call) => stub.blockUser({ userId }, call));
  }

  /** Lets them through again. */
  async unblockUser(userId: string, caller: Caller = {}) {
    return this.#connection.send(caller, (stub, call) => stub.unblockUser({ userId }, call));
  }

  /** Erases the caller or, for the operator, anybody. */
  async forgetUser(userId = "", more: o.UserOptions = {}) {
    const request = { userId, externalId: more.externalId };
    const gone = ["CREDENTIAL_INVALID", "USER_NOT_FOUND"];
    return this.#connection.send(more, (stub, call) => stub.forgetUser(request, call), {
      settle: ({ reason }) =>
        gone.includes(reason) ? create(ForgetUserResponseSchema) : undefined,
    });
  }

  /** For the operator: refuses a user's credentials, and ends their seat tokens. */
  async banUser(userId: string, more: o.UserOptions = {}) {
    const request = { userId, externalId: more.externalId };
    return this.#connection.send(more, (stub, call) => stub.banUser(request, call));
  }

  /** For the operator: lifts a ban. */
  async unbanUser(userId: string, more: o.UserOptions = {}) {
    const request = { userId, externalId: more.externalId };
    return this.#connection.send(more, (stub, call) => stub.unbanUser(request, call));
  }

  /** Starts the caller's one try at today's deal, or fetches it again. */
  async playDaily(ruleset: string, caller: Caller = {}) {
    return this.#connection.send(caller, (stub, call) => stub.playDaily({ ruleset }, call));
  }

  /** Lists one page of a game's ratings or of a day's scores, best first; or one user's lines. */
  async listRankings(ruleset = "", more: o.ListRankingsOptions = {}) {
    const request = { ...more, ruleset };
    return this.#connection.send(more, (stub, call) => stub.listRankings(request, call));
  }

  /** Lists what a match did to ratings or, for a `ruleset`, one page of a user's history. */
  async listRatingChanges(matchId = "", more: o.ListRatingChangesOptions = {}) {
    const { waitMs = 0 } = more;
    const request = { ...more, matchId, wait: waitMs ? duration(waitMs) : undefined };
    return this.#connection.send(more, (stub, call) => stub.listRatingChanges(request, call), {
      waitMs,
    });
  }
}

/** The id is chosen before the first attempt, so that every attempt carries the same one. */
function identified<T extends o.Writer>(more: T): T & { requestId: string } {
  return { ...more, requestId: more.requestId || newId() };
}
