import { useEffect, useState } from "preact/hooks";
import { Unavailable } from "turnhall";
import { explain } from "./client.ts";
import { pause } from "./polling.ts";

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 30_000;

export interface Answer<T> {
  value?: T;
  failure?: string;
}

/**
 * Reads something for a component. It asks again, ever more slowly, while the server is out of reach
 * or the answer is not `final`. The last answer stays until the next one comes.
 */
export function useAnswer<T>(
  ask: (signal: AbortSignal) => Promise<T>,
  inputs: unknown[],
  final: (value: T) => boolean = () => true,
): Answer<T> {
  const [answer, setAnswer] = useState<Answer<T>>({});

  async function read(signal: AbortSignal) {
    for (let tries = 0; !signal.aborted; tries++) {
      try {
        const value = await ask(signal);
        if (signal.aborted) return;
        setAnswer({ value });
        if (final(value)) return;
      } catch (error) {
        if (signal.aborted) return;
        setAnswer((last) => ({ ...last, failure: explain(error) }));
        if (!(error instanceof Unavailable)) return;
      }
      await pause(Math.min(FIRST_PAUSE_MS * 2 ** tries, LONGEST_PAUSE_MS), signal);
    }
  }

  useEffect(() => {
    const stop = new AbortController();
    read(stop.signal);
    return () => stop.abort();
  }, inputs);
  return answer;
}
