// Local storage. Where a browser forbids it or it is full, values last as long as the page.

const PREFIX = "turnhall.";
const unsaved = new Map<string, unknown>();

export function load<T>(key: string): T | undefined {
  if (unsaved.has(key)) return unsaved.get(key) as T | undefined;
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function save(key: string, value: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

export function keysUnder(start: string): string[] {
  const keys = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
    }
  } catch {
    // Then the unsaved keys are all that there are.
  }
  return [...keys].filter((key) => key.startsWith(start));
}
