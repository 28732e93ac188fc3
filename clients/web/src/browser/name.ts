import { Signal } from "./signal.ts";
import { browserStorage } from "./storage.ts";

export const LONGEST_NAME = 64;

/** What the player has typed, which may be nothing. */
export const typedName = new Signal(browserStorage.load<string>("name") ?? "");

/** Stands in until then, so that a first game needs no typing. */
export const guestName =
  browserStorage.load<string>("guest") ?? `Guest ${100 + Math.floor(Math.random() * 900)}`;
browserStorage.save("guest", guestName);

export function rename(name: string): void {
  typedName.set(name);
  browserStorage.save("name", name);
}

export const playerName = () => typedName.value.trim() || guestName;
