// Makes this browser a guest when it first needs to be one, and keeps it in step with the server.

import { ResourceExhausted, Unavailable, type User } from "turnhall";
import { type Account, account, saveAccount, storedAccount } from "../browser/account.ts";
import { playerName, rename, showName } from "../browser/name.ts";
import { Signal } from "../browser/signal.ts";
import { browserStorage, onOtherTabsChange } from "../browser/storage.ts";
import { client, newRequestId, reader, reasonOf } from "./client.ts";

type KeyLoss = "signed-out" | "forgotten";

const storedKeyLoss = () => browserStorage.load<KeyLoss>("key-loss");

/** Why the browser's key stopped working. It is stored, since only one tab may meet the refusal. */
export const keyLoss = new Signal(storedKeyLoss());
onOtherTabsChange("key-loss", () => keyLoss.set(storedKeyLoss()));

export function saveKeyLoss(loss: KeyLoss | undefined): void {
  browserStorage.save("key-loss", loss);
  keyLoss.set(loss);
}

/** The key that was last refused for a ban. It is kept, since a ban can be lifted. */
export const bannedKey = new Signal("");

class GuestRefused extends Error {}

/** Makes a call as this browser's guest. Where there is none, or no longer, it makes one. */
export async function asGuest<T>(call: (guest: Account) => Promise<T>): Promise<T> {
  // A loss that this very call finds has yet to be read, so it outlasts the making of a new guest.
  if (!account.value) saveKeyLoss(undefined);
  async function attempt() {
    const guest = account.value ?? (await createGuest());
    try {
      await sendName();
      return await call(guest);
    } catch (error) {
      await dropIfRevoked(error, guest.key);
      throw error;
    }
  }
  return attempt().catch((error) => (isRevoked(error) ? attempt() : Promise.reject(error)));
}

/** As `asGuest`, but where the server makes no guests, the call is made without one. */
export async function asGuestIfPossible<T>(call: (guest?: Account) => Promise<T>): Promise<T> {
  try {
    return await asGuest(call);
  } catch (error) {
    if (!(error instanceof GuestRefused)) throw error;
    return call();
  }
}

/** Tabs that ask at the same time send the same request id, and so are given the same guest. */
async function createGuest(): Promise<Account> {
  const request = browserStorage.load<{ id: string; name: string }>("guest-request") ?? {
    id: newRequestId(),
    name: playerName(),
  };
  browserStorage.save("guest-request", request);
  try {
    const { user, key } = await client.createGuest(request.name, { requestId: request.id });
    const guest = storedAccount() ?? accountOf(user, key);
    saveAccount(guest);
    browserStorage.save("guest-request", undefined);
    return guest;
  } catch (error) {
    if (!(error instanceof Unavailable)) browserStorage.save("guest-request", undefined);
    if (reasonOf(error) === "OPERATOR_KEY_MISSING") {
      throw new GuestRefused("That needs a guest, and this server makes none.");
    }
    throw error instanceof ResourceExhausted ? new GuestRefused(error.message) : error;
  }
}

function accountOf(user: User | undefined, key: string, since = Date.now()): Account {
  if (!user) throw new Error("The server's answer named no user.");
  return { id: user.id, key, name: user.name, blocked: user.blockedUserIds, since };
}

/** Stores what the server has said of the guest. A name chosen on another device shows here too. */
export function noteUser(user: User | undefined): void {
  const known = account.value;
  if (!user || known?.id !== user.id) return;
  if (playerName() === known.name && user.name !== known.name) showName(user.name);
  saveAccount(accountOf(user, known.key, known.since));
}

/** Tells the server of a name that has been typed here since it last heard. */
export async function sendName(): Promise<void> {
  const guest = account.value;
  if (!guest || guest.name === playerName()) return;
  noteUser((await client.renameUser(playerName(), { token: guest.key })).user);
}

/** Fetches what other devices may have changed. */
export async function refreshAccount(): Promise<void> {
  const guest = account.value;
  if (!guest) return;
  try {
    const { user } = await reader().getUser("", { token: guest.key });
    bannedKey.set("");
    // An answer that was overtaken by a change made here would undo it.
    if (account.value === guest) noteUser(user);
  } catch (error) {
    await dropIfRevoked(error, guest.key);
  }
}

export const isRevoked = (error: unknown) => reasonOf(error) === "CREDENTIAL_INVALID";

/**
 * Gives up a key if that is what was refused, and the name too if its guest has been forgotten.
 * A ban is only noted.
 */
export async function dropIfRevoked(error: unknown, key: string): Promise<void> {
  const guest = account.value;
  if (reasonOf(error) === "BANNED") bannedKey.set(key);
  if (!isRevoked(error) || guest?.key !== key) return;
  const forgotten = (await nameOfUser(guest.id).catch(() => guest.name)) === undefined;
  if (account.value?.key !== key) return;
  if (forgotten && playerName() === guest.name) rename("");
  saveAccount(undefined);
  saveKeyLoss(forgotten ? "forgotten" : "signed-out");
}

/** Returns nothing if there is no such user. */
export async function nameOfUser(userId: string): Promise<string | undefined> {
  try {
    return (await reader().getUser(userId)).user?.name;
  } catch (error) {
    if (reasonOf(error) === "USER_NOT_FOUND") return undefined;
    throw error;
  }
}

/** Makes this browser the guest whose link this is. */
export async function redeemLink(code: string, requestId: string): Promise<void> {
  const { user, key } = await client.redeemLink(code, { requestId });
  const guest = accountOf(user, key);
  showName(guest.name);
  saveAccount(guest);
  saveKeyLoss(undefined);
}
