import { bank, type Clock, perMove } from "turnhall";

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const DAY = 24 * 60 * MINUTE;

/** Strangers walk away, so the home page's quick match always has a clock. */
export const QUICK_CLOCK = bank(5 * MINUTE, 3 * SECOND);

export const CLOCKS: (Clock | undefined)[] = [
  undefined,
  bank(MINUTE, SECOND),
  bank(3 * MINUTE, 2 * SECOND),
  QUICK_CLOCK,
  bank(10 * MINUTE, 5 * SECOND),
  bank(30 * MINUTE, 20 * SECOND),
  perMove(10 * SECOND),
  perMove(30 * SECOND),
  perMove(2 * MINUTE),
  perMove(DAY),
  perMove(3 * DAY),
];
