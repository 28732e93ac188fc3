/** What each call takes besides its positional arguments. The names are the request's fields. */

import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Caller, Follower } from "./connection.js";
import type { Clock, MatchStatus, SettingsSchema } from "./gen/turnhall/v1/match_pb.js";
import type { GameOptions, Seat } from "./values.js";

/** A caller that changes something. */
export interface Writer extends Caller {
  /** Random unless you give one. Give your own to retry across a reload of your program. */
  requestId?: string;
}

export interface SceneOptions extends Caller {
  /** Fill in `scene`, which `<turnhall-board>` draws. */
  withScene?: boolean;
}

export interface GetMatchOptions extends SceneOptions {
  /** Fill in the answer's `presence`. */
  withPresence?: boolean;
}

export interface CreateMatchOptions extends Writer {
  options?: GameOptions;
  seed?: string;
  clock?: Clock;
  settings?: MessageInitShape<typeof SettingsSchema>;
  labels?: Record<string, string>;
}

export interface JoinMatchOptions extends Writer {
  seat?: number;
  inviteCode?: string;
  externalId?: string;
  /** Takes no seat, but is refused as the real call would be. The name may be empty. */
  validateOnly?: boolean;
  /** The player's choices from the ruleset's `seatOptions`. */
  options?: GameOptions;
}

export interface QuickMatchOptions extends Writer {
  seats?: number;
  options?: GameOptions;
  clock?: Clock;
  externalId?: string;
  /** The player's choices from the ruleset's `seatOptions`. They play no part in the pairing. */
  seatOptions?: GameOptions;
  /** Hold the seat only while you watch the match. */
  whilePresent?: boolean;
  settings?: MessageInitShape<typeof SettingsSchema>;
  labels?: Record<string, string>;
}

export interface LeaveMatchOptions extends Writer {
  /** For the host: the seat to take a bot out of. */
  seat?: number;
}

export interface ListMatchesOptions extends Caller {
  /** Only the user's own matches and challenges. */
  mine?: boolean;
  ruleset?: string;
  status?: MatchStatus;
  player?: string;
  playerToMove?: string;
  labels?: Record<string, string>;
  pageSize?: number;
  pageToken?: string;
}

export interface MakeMoveOptions extends Writer {
  /** The revision that the player was looking at. The move is refused if that is stale. */
  seenRevision?: number;
}

export interface WatchMatchOptions extends Follower, SceneOptions {
  /** Start with the revision after this one, so 0 gives the whole history. */
  afterRevision?: number;
  /** Go on after the game ends, to hear of a rematch. */
  stayOn?: boolean;
}

/** Each of these adds items that have no `match` to a watch. */
export interface WatchPeopleOptions extends WatchMatchOptions {
  /** Also yield `presence`: at the start, and whenever it changes. */
  withPresence?: boolean;
  /** Also yield `messages` from after this number, so 0 gives the whole chat. */
  afterMessage?: number;
}

export interface ListMessagesOptions extends Caller {
  afterMessage?: number;
  pageSize?: number;
  /** If there is nothing to return yet, wait up to this long. */
  waitMs?: number;
}

export interface UserOptions extends Caller {
  /** For the operator: an external id, in place of the user's id. */
  externalId?: string;
}

export interface SuggestMoveOptions extends Caller {
  bot?: string;
}

export interface ListUpdatesOptions extends SceneOptions {
  afterRevision?: number;
  pageSize?: number;
  /** If there is nothing to return yet, wait up to this long. */
  waitMs?: number;
}

export interface ImportMatchOptions extends Writer {
  players?: readonly Seat[];
  settings?: MessageInitShape<typeof SettingsSchema>;
  labels?: Record<string, string>;
}

export interface SeatBotOptions extends Writer {
  seat?: number;
}

export interface ListChangesOptions extends Caller {
  cursor?: string;
  /** Without a `cursor`: start with what changes from now on. */
  fromNow?: boolean;
  pageSize?: number;
  /** If there is nothing to return yet, wait up to this long. */
  waitMs?: number;
}

export interface WatchChangesOptions extends Follower {
  cursor?: string;
  /** Without a `cursor`: start with what changes from now on. */
  fromNow?: boolean;
}

export interface ListRankingsOptions extends Caller {
  /** For the daily deal: a day such as "2026-12-25", or "today". */
  day?: string;
  /** Only this user's line. */
  userId?: string;
  pageSize?: number;
  pageToken?: string;
}

export interface ListRatingChangesOptions extends Caller {
  /** If the match has not been counted yet, wait up to this long. */
  waitMs?: number;
  /** For a history, in place of a match: the game. */
  ruleset?: string;
  /** Whose history. By default the caller's. */
  userId?: string;
  pageSize?: number;
  pageToken?: string;
}
