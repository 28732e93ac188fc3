// The ways to get a seat: as the browser's guest or, where that cannot be, by a token that is kept.

import {
  bank,
  type CreateMatchOptions,
  type JoinMatchOptions,
  type Match,
  MatchStatus,
  type QuickMatchOptions,
  type Ruleset,
  type Seat,
} from "turnhall";
import type { Account } from "../browser/account.ts";
import { credentialsOf, saveCredentials, saveSeat } from "../browser/credentials.ts";
import { playerName } from "../browser/name.ts";
import { go, matchLink } from "../browser/routes.ts";
import { tabStorage } from "../browser/storage.ts";
import { client, reasonOf } from "./client.ts";
import { asGuest, asGuestIfPossible } from "./guest.ts";

const POOL = "web";

/** Strangers walk away, so the home page's quick match always has a clock. */
export const QUICK_CLOCK = bank(5 * 60_000, 3000);

const QUICK_SETTINGS = { firstMoveWithin: { seconds: 60n }, answerWithin: { seconds: 60n } };

/** `ownSeat` is the visitor's own, if they have one. Other named seats are for this screen too. */
export function openTable(
  ruleset: string,
  seats: Seat[],
  ownSeat: number | undefined,
  more: CreateMatchOptions = {},
): Promise<void> {
  return asGuestIfPossible(async (guest) => {
    const players = seats.map((seat, index) =>
      guest && index === ownSeat ? { userId: guest.id, options: seatOptionsOf(seat) } : seat,
    );
    const made = await client.createMatch(ruleset, players, { ...more, token: guest?.key });
    const { match, tokens, hostToken, inviteCodes } = made;
    if (!match) return;
    saveCredentials(match.id, { hostToken, invites: inviteCodes });
    for (const [seat, token] of tokens.entries()) {
      if (token) keepSeat(match, token, seat === ownSeat ? guest : undefined);
    }
    go(matchLink(match.id));
  });
}

const seatOptionsOf = (seat: Seat) =>
  seat && typeof seat === "object" && "options" in seat ? seat.options : {};

export function challenge(
  ruleset: string,
  rivalId: string,
  first: boolean,
  more: CreateMatchOptions,
) {
  return asGuest(async (guest) => {
    const ids = first ? [guest.id, rivalId] : [rivalId, guest.id];
    const players = ids.map((userId) => ({ userId }));
    const { match } = await client.createMatch(ruleset, players, { ...more, token: guest.key });
    if (match) go(matchLink(match.id));
  });
}

export function quickMatch(ruleset: string, terms: QuickMatchOptions): Promise<void> {
  const rated = terms.settings?.rated ?? false;
  return (rated ? asGuest : asGuestIfPossible)(async (guest?: Account) => {
    const settings = { ...QUICK_SETTINGS, rated };
    const more = { ...terms, token: guest?.key, whilePresent: true, settings };
    const { match, token } = await client
      .quickMatch(POOL, ruleset, playerName(), more)
      .catch(async (error) => ({ match: await tableNamedIn(error, guest), token: "" }));
    if (!match) return;
    keepSeat(match, token, guest);
    tabStorage.save(`quick.${match.id}`, terms.seatOptions ?? {});
    go(matchLink(match.id));
  });
}

/** Starts the guest's one try at today's deal, or goes back to it. */
export function playDaily(ruleset: string): Promise<void> {
  return asGuest(async ({ key }) => {
    const { match } = await client.playDaily(ruleset, { token: key });
    if (match) go(matchLink(match.id));
  });
}

/** Finds the table at which the guest waits already, in another tab or on another device. */
async function tableNamedIn(error: unknown, guest: Account | undefined) {
  if (reasonOf(error) !== "ALREADY_SEATED") throw error;
  const own = { token: guest?.key, mine: true, status: MatchStatus.WAITING, pageSize: 200 };
  const table = (await client.listMatches(own)).matches.find(({ id }) => `${error}`.includes(id));
  if (!table) throw error;
  return table;
}

const quickSeatOptions = (id: string) => tabStorage.load<Record<string, string>>(`quick.${id}`);

/** Whether this tab came to the table by a quick match. */
export const isQuickMatch = (id: string) => quickSeatOptions(id) !== undefined;

export const repeatQuickMatch = ({ id, ruleset, players, options, clock, settings }: Match) =>
  quickMatch(ruleset, {
    seats: players.length,
    options,
    clock,
    seatOptions: quickSeatOptions(id),
    settings: { rated: settings?.rated },
  });

/** Takes an open seat or accepts a challenge. A guest who has a seat there already keeps that. */
export function takeSeat(id: string, more: JoinMatchOptions = {}): Promise<void> {
  return asGuestIfPossible((guest) => join(id, playerName(), more, guest)).catch((error) => {
    if (reasonOf(error) !== "ALREADY_SEATED") throw error;
  });
}

/** Joins from a list. A game that lets each player choose something asks for it at the table. */
export async function joinAndGo(id: string, { seatOptions }: Ruleset): Promise<void> {
  if (seatOptions.length === 0) await takeSeat(id);
  go(matchLink(id));
}

/** Takes one more seat at a table, for this tab alone. A guest can have only one. */
export const takeExtraSeat = (id: string, name: string, more: JoinMatchOptions) =>
  join(id, name, more);

async function join(id: string, name: string, more: JoinMatchOptions, guest?: Account) {
  const token = guest?.key ?? credentialsOf(id).hostToken;
  const joined = await client.joinMatch(id, name, { ...more, token });
  if (joined.match) keepSeat(joined.match, joined.token, guest);
}

/** A guest's seat is played by their key, so its token is of no use. */
function keepSeat(match: Pick<Match, "id">, token: string, guest?: Account): void {
  saveSeat(match.id, guest ? { userId: guest.id } : { token });
}

/** Is refused as `takeSeat` would be, and otherwise returns the id of the match's game. */
export async function checkSeat(id: string, inviteCode: string): Promise<string> {
  return (await client.joinMatch(id, "", { inviteCode, validateOnly: true })).ruleset;
}

/** A newcomer's first opponent should be one that can be beaten. */
export function easyBot({ bots }: Ruleset): string {
  return (bots.find((bot) => bot.name === "search-easy") ?? bots[0])?.name ?? "";
}
