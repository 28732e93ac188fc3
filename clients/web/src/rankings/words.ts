import type { RatingChange, Ruleset } from "turnhall";

const DATES = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });
const SHORT_DATES = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });

export const hasDailyDeal = ({ minSeats }: Ruleset) => minSeats === 1;

export const hasRatings = ({ maxSeats }: Ruleset) => maxSeats > 1;

export const dayLabel = (day: string) => DATES.format(Date.parse(day));

/** A date that stays on one line. */
export const dateLabel = (time: number) => SHORT_DATES.format(time).replaceAll(" ", "\u00a0");

export const scoreLabel = (score: number) => String(Number(score.toFixed(2)));

/** The difference of the two ratings as they are shown, so that the figures add up. */
export function gainLabel({ ratingBefore, rating }: RatingChange): string {
  const gain = Math.round(rating) - Math.round(ratingBefore);
  return gain < 0 ? `−${-gain}` : `+${gain}`;
}
