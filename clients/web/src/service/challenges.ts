// Challenges between users, and the blocks that stop them.

import { type Match, MatchStatus, type Player } from "turnhall";
import { isOwnUser } from "../browser/account.ts";
import { client } from "./client.ts";
import { asGuest, noteUser } from "./guest.ts";

type Table = Pick<Match, "status" | "players">;

export const isChallenge = ({ status, players }: Table) =>
  status === MatchStatus.WAITING && players.some((player) => player.reserved);

/** Whether a seat is kept for this browser's guest, who has yet to answer. */
export const isChallenged = (table: Table) =>
  isChallenge(table) && table.players.some(({ reserved, userId }) => reserved && isOwnUser(userId));

export const challengersOf = ({ players }: Table): Player[] =>
  players.filter((player) => player.name && !player.reserved);

export const decline = (id: string) => asGuest(({ key }) => client.leaveMatch(id, { token: key }));

/** Blocks a user, and declines the challenges that they have made already. */
export function block(userId: string): Promise<void> {
  return asGuest(async ({ key: token }) => {
    const waiting = { token, mine: true, status: MatchStatus.WAITING, pageSize: 200 };
    noteUser((await client.blockUser(userId, { token })).user);
    for (const match of (await client.listMatches(waiting)).matches.filter(isChallenged)) {
      if (challengersOf(match).some((each) => each.userId === userId)) await decline(match.id);
    }
  });
}

export const unblock = (userId: string) =>
  asGuest(async ({ key }) => noteUser((await client.unblockUser(userId, { token: key })).user));
