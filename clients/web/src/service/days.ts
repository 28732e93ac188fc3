// The days of the daily deal, which are UTC's and are written as "2026-12-25".

import { useState } from "preact/hooks";
import { reader } from "./client.ts";
import { usePolling } from "./polling.ts";

const DAY_MS = 86_400_000;
const CHECK_MS = 30_000;

const dayOf = (time: number) => new Date(time).toISOString().slice(0, 10);

export const daysAfter = (day: string, days: number) => dayOf(Date.parse(day) + days * DAY_MS);

export const endOf = (day: string) => Date.parse(day) + DAY_MS;

/** The server's day, asked of a game that has a daily deal. Until it answers, this device's. */
export function useToday(ruleset: string): string {
  const [{ day }, setToday] = useState({ day: dayOf(Date.now()) });
  usePolling(CHECK_MS, async () => {
    try {
      // A new object each time, so that whatever counts down to midnight is drawn again.
      setToday(await reader().listRankings(ruleset, { day: "today", pageSize: 1 }));
    } catch {
      // What was last known stays, and the next check tries again.
    }
    return true;
  }, [ruleset]);
  return day;
}
