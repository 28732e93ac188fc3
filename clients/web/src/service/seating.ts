// The ways to get a seat. Each keeps its tokens before it shows the match.

import {
  bank,
  type CreateMatchOptions,
  type JoinMatchOptions,
  type QuickMatchOptions,
  type Ruleset,
  type Seat,
} from "turnhall";
import { saveCredentials } from "../browser/credentials.ts";
import { playerName } from "../browser/name.ts";
import { go, matchLink } from "../browser/routes.ts";
import { client } from "./client.ts";

const POOL = "web";

/** Strangers walk away, so the home page's quick match always has a clock. */
export const QUICK_CLOCK = bank(5 * 60_000, 3000);

export async function openTable(ruleset: string, seats: Seat[], more: CreateMatchOptions = {}) {
  const { match, tokens, hostToken, inviteCodes } = await client.createMatch(ruleset, seats, more);
  if (!match) return;
  saveCredentials(match.id, { tokens, hostToken, invites: inviteCodes });
  go(matchLink(match.id));
}

export async function quickMatch(ruleset: string, more: QuickMatchOptions) {
  const { match, token } = await client.quickMatch(POOL, ruleset, playerName(), more);
  if (!match) return;
  saveCredentials(match.id, { tokens: [token] });
  go(matchLink(match.id));
}

export async function takeSeat(id: string, more: JoinMatchOptions = {}) {
  const { token } = await client.joinMatch(id, playerName(), more);
  saveCredentials(id, { tokens: [token] });
}

/** Is refused as `takeSeat` would be, and otherwise returns the id of the match's game. */
export async function checkSeat(id: string, inviteCode: string): Promise<string> {
  return (await client.joinMatch(id, "", { inviteCode, validateOnly: true })).ruleset;
}

/** A newcomer's first opponent should be one that can be beaten. */
export function easyBot({ bots }: Ruleset): string {
  return (bots.find((bot) => bot.name === "search-easy") ?? bots[0])?.name ?? "";
}
