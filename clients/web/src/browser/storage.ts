const PREFIX = "turnhall.";

/** A browser's storage. Where that is forbidden or full, values last as long as the page. */
class SafeStorage {
  readonly #unsaved = new Map<string, unknown>();
  readonly #storage: () => Storage;

  /** Takes a function, because even to name a forbidden storage throws. */
  constructor(storage: () => Storage) {
    this.#storage = storage;
  }

  load<T>(key: string): T | undefined {
    if (this.#unsaved.has(key)) return this.#unsaved.get(key) as T | undefined;
    try {
      return JSON.parse(this.#storage().getItem(PREFIX + key) ?? "null") ?? undefined;
    } catch {
      return undefined;
    }
  }

  save(key: string, value: unknown): void {
    try {
      if (value === undefined) this.#storage().removeItem(PREFIX + key);
      else this.#storage().setItem(PREFIX + key, JSON.stringify(value));
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, value);
    }
  }

  clear(): void {
    for (const key of this.keysUnder("")) this.save(key, undefined);
  }

  keysUnder(start: string): string[] {
    const keys = new Set(this.#unsaved.keys());
    try {
      for (const key of Object.keys(this.#storage())) {
        if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
      }
    } catch {
      // Then the unsaved keys are all that there are.
    }
    return [...keys].filter((key) => key.startsWith(start));
  }
}

export const browserStorage = new SafeStorage(() => localStorage);
export const tabStorage = new SafeStorage(() => sessionStorage);

export function onOtherTabsChange(key: string, listener: () => void): void {
  // The event has no key when the whole storage has been cleared.
  addEventListener("storage", (event) => [PREFIX + key, null].includes(event.key) && listener());
}
