import { Signal } from "./signal.ts";
import { browserStorage, onOtherTabsChange } from "./storage.ts";

export const LONGEST_NAME = 64;

const storedName = () => browserStorage.load<string>("name") ?? "";

/** What the player has typed, which may be nothing. */
export const typedName = new Signal(storedName());
onOtherTabsChange("name", () => typedName.set(storedName()));

/** Stands in until then, so that a first game needs no typing. */
export const guestName =
  browserStorage.load<string>("guest") ?? `Guest ${100 + Math.floor(Math.random() * 900)}`;
browserStorage.save("guest", guestName);

export function rename(name: string): void {
  typedName.set(name);
  browserStorage.save("name", name);
}

/** Shows a name that was chosen elsewhere. */
export const showName = (name: string) => rename(name === guestName ? "" : name);

export const playerName = () => typedName.value.trim() || guestName;
