// The guest that this browser is, if it has needed one yet. All of its tabs share it.

import { Signal } from "./signal.ts";
import { browserStorage, onOtherTabsChange } from "./storage.ts";

export interface Account {
  id: string;
  /** The guest's credential. It acts for their seat in any match. */
  key: string;
  /** The name that the server was last known to have. */
  name: string;
  /** The ids of the users whom the guest has blocked. */
  blocked: string[];
  /** When this browser became the guest. */
  since: number;
}

export const storedAccount = () => browserStorage.load<Account>("account");

export const account = new Signal(storedAccount());
onOtherTabsChange("account", () => account.set(storedAccount()));

export function saveAccount(next: Account | undefined): void {
  browserStorage.save("account", next);
  account.set(next);
}

export const isOwnUser = (userId: string | undefined) =>
  Boolean(userId) && userId === account.value?.id;

export const isBlocked = (userId: string) => account.value?.blocked.includes(userId) ?? false;
