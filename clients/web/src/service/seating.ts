// The ways to get a seat. Each keeps its tokens before it shows the match.

import type { CreateMatchOptions, QuickMatchOptions, Seat } from "turnhall";
import { saveCredentials } from "../browser/credentials.ts";
import { playerName } from "../browser/name.ts";
import { go, matchLink } from "../browser/routes.ts";
import { client } from "./client.ts";

const POOL = "web";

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
