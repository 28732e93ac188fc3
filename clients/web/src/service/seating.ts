// The ways to get a seat. Each keeps its tokens before it shows the match.

import {
  bank,
  type CreateMatchOptions,
  type Match,
  type QuickMatchOptions,
  type Ruleset,
  type Seat,
} from "turnhall";
import { saveCredentials } from "../browser/credentials.ts";
import { guestName, playerName } from "../browser/name.ts";
import { go, matchLink } from "../browser/routes.ts";
import { client, reasonOf } from "./client.ts";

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

export async function takeSeat(id: string, inviteCode = "", hostToken = "") {
  const { token } = await client.joinMatch(id, playerName(), { inviteCode, token: hostToken });
  saveCredentials(id, { tokens: [token] });
}

/**
 * Says whether an invite belongs to a seat that is filled. No call looks an invite up, but a request
 * for a filled seat is refused as taken only when it comes with that seat's own code.
 */
export async function isInviteUsed({ id, players }: Match, inviteCode: string): Promise<boolean> {
  for (const [seat, player] of players.entries()) {
    if (player.open) continue;
    try {
      const { token } = await client.joinMatch(id, guestName, { inviteCode, seat });
      // The seat was given up in this very moment, and must not be left with nobody to play it.
      await client.leaveMatch(id, { token });
    } catch (error) {
      if (reasonOf(error) === "SEAT_TAKEN") return true;
    }
  }
  return false;
}

/** A newcomer's first opponent should be one that can be beaten. */
export function easyBot({ bots }: Ruleset): string {
  return (bots.find((bot) => bot.name === "search-easy") ?? bots[0])?.name ?? "";
}
