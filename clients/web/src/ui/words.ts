import type { Clock, Match, MatchSummary, Player, Ruleset } from "turnhall";

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const sentence = (text: string) => capitalised(/[.!?]$/.test(text) ? text : `${text}.`);

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const listed = (parts: string[]) => new Intl.ListFormat("en-GB").format(parts);

export const optionLabel = (name: string) => capitalised(name.replaceAll("_", " "));

export function playerLabel(player: Player | undefined): string {
  return player?.name || (player?.bot ? `Bot (${player.bot})` : "Open seat");
}

export const namesOf = (match: Match, seats: number[]) =>
  listed(seats.map((seat) => playerLabel(match.players[seat])));

/** Seats count from 0 here too, as in the service's own sentences. */
export const seatLabel = (ruleset: Ruleset, seat: number) =>
  ruleset.seatNames[seat] ?? `Seat ${seat}`;

export function seatRange({ minSeats, maxSeats }: Ruleset): string {
  if (maxSeats === 1) return "Solitaire";
  return `${minSeats === maxSeats ? minSeats : `${minSeats}–${maxSeats}`} players`;
}

export function milliseconds(time: { seconds: bigint; nanos: number } | undefined): number {
  return time ? Number(time.seconds) * 1000 + time.nanos / 1e6 : 0;
}

function span(ms: number): string {
  const seconds = ms / 1000;
  if (seconds > 0 && seconds % 86400 === 0) return counted(seconds / 86400, "day");
  if (seconds > 0 && seconds % 3600 === 0) return counted(seconds / 3600, "hour");
  return seconds > 0 && seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`;
}

export function clockLabel(clock: Clock | undefined): string {
  const kind = clock?.kind;
  if (kind?.case === "perMove") return `${span(milliseconds(kind.value))} a move`;
  if (kind?.case !== "bank") return "No clock";
  return `${span(milliseconds(kind.value.initial))} + ${span(milliseconds(kind.value.increment))}`;
}

/** Sums up how a match differs from a plain game. */
export function terms(ruleset: Ruleset, match: Match | MatchSummary): string {
  const options = ruleset.options.flatMap(({ name, defaultValue }) => {
    const value = match.options[name] ?? defaultValue;
    if (value === defaultValue) return [];
    return value === "true" ? optionLabel(name) : `${optionLabel(name)} ${value}`;
  });
  const deal = match.chosenDeal ? ["The host chose the deal"] : [];
  return [clockLabel(match.clock), ...options, ...deal].join(" · ");
}
