import { useEffect } from "preact/hooks";

/** Waits this long, or until the signal aborts. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", done);
      resolve();
    };
    const timer = setTimeout(done, signal.aborted ? 0 : ms);
    signal.addEventListener("abort", done);
  });
}

/** Calls `ask` now, and again for as long as it returns true. */
export function usePolling(everyMs: number, ask: () => Promise<boolean>, inputs: unknown[] = []) {
  useEffect(() => {
    const stop = new AbortController();
    (async () => {
      while (!stop.signal.aborted && (await ask())) await pause(everyMs, stop.signal);
    })();
    return () => stop.abort();
  }, inputs);
}
