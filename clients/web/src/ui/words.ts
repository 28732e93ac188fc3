import { anyOf, capitalised, counted, optionLabel } from "@board/words.ts";
import {
  type Clock,
  type Match,
  MatchStatus,
  type MatchSummary,
  type Option,
  type Player,
  type Ruleset,
} from "turnhall";

export { capitalised, counted, optionLabel };

import { dayLabel } from "../rankings/words.ts";
import { challengersOf, isChallenge, isChallenged } from "../service/challenges.ts";
import { canMove, isDue } from "../service/turns.ts";

const MOST_NAMED = 3;
const SUFFIXES: Record<string, string> = { one: "st", two: "nd", few: "rd" };
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });

export const ordinal = (place: number) => `${place}${SUFFIXES[ORDINALS.select(place)] ?? "th"}`;

export const sentence = (text: string) => capitalised(/[.!?]$/.test(text) ? text : `${text}.`);

/** Joins a revision's sentences, but leaves "Bo resigned." out before "Bo resigned, so Ann wins." */
export const joinSentences = (texts: string[]) =>
  texts.filter((text, at) => !texts[at + 1]?.startsWith(`${text.slice(0, -1)}, so `)).join(" ");

export const listed = (parts: string[]) => new Intl.ListFormat("en-GB").format(parts);

/** The letters of scripts that run from right to left, and the marks that set a direction. */
const DIRECTED =
  /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const [ISOLATE, END_ISOLATE] = ["\u2068", "\u2069"];

/** Keeps a name's direction to itself, even if its own marks open or close too many isolates. */
export function isolated(name: string): string {
  if (!DIRECTED.test(name)) return name;
  let open = 0;
  const balanced = name.replace(/[\u2066-\u2069]/g, (mark) => {
    if (mark === END_ISOLATE && open === 0) return "";
    open += mark === END_ISOLATE ? -1 : 1;
    return mark;
  });
  return ISOLATE + balanced + END_ISOLATE.repeat(open + 1);
}

/** Does the same for the names in one of the service's sentences. */
export function isolateNames(text: string, players: Player[]): string {
  const names = players.map((player) => player.name).filter((name) => DIRECTED.test(name));
  return names.length > 0 ? text.replace(anyOf(names), isolated) : text;
}

/** A bot is called what the service's own sentences call it. */
export function playerLabel(player: Player | undefined, seat: number): string {
  const empty = player?.reserved ? "Reserved seat" : "Open seat";
  return isolated(player?.name ?? "") || (player?.bot ? `Bot ${seat} (${player.bot})` : empty);
}

export const namesOf = (match: Match, seats: number[]) =>
  listed(seats.map((seat) => playerLabel(match.players[seat], seat)));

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

/** A length of time, rounded down to its largest unit. */
function roughly(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return "under a minute";
  if (minutes < 60) return `${minutes} min`;
  const hours = Math.floor(minutes / 60);
  return hours < 24 ? counted(hours, "hour") : counted(Math.floor(hours / 24), "day");
}

export const timeAgo = (time: number) =>
  Date.now() - time < 60_000 ? "just now" : `${roughly(Date.now() - time)} ago`;

export const timeUntil = (time: number) => roughly(time - Date.now());

export const timeLeft = (deadline: number) => `${timeUntil(deadline)} left`;

export function clockLabel(clock: Clock | undefined): string {
  const kind = clock?.kind;
  if (kind?.case === "perMove") return `${span(milliseconds(kind.value))} a move`;
  if (kind?.case !== "bank") return "No clock";
  return `${span(milliseconds(kind.value.initial))} + ${span(milliseconds(kind.value.increment))}`;
}

/** Puts in words each option that is not at its default. */
export function optionNotes(options: Option[], values: Record<string, string>): string[] {
  return options.flatMap(({ name, defaultValue }) => {
    const value = values[name] ?? defaultValue;
    if (value === defaultValue) return [];
    return value === "true" ? optionLabel(name) : `${optionLabel(name)} ${value}`;
  });
}

/** Says what a match counts for, or "" if for nothing. */
export const stakes = ({ day, settings }: Match | MatchSummary) =>
  day ? "Daily deal" : settings?.rated ? "Rated" : "";

/** Sums up how a match differs from a plain game. */
export function terms(ruleset: Ruleset, match: Match | MatchSummary): string {
  if (match.day) return `${stakes(match)} · ${dayLabel(match.day)}`;
  const options = optionNotes(ruleset.options, match.options);
  const deal = match.chosenDeal ? ["The host chose the deal"] : [];
  const strict = match.settings?.noTakebacks ? ["No takebacks"] : [];
  return [stakes(match), clockLabel(match.clock), ...options, ...strict, ...deal]
    .filter(Boolean)
    .join(" · ");
}

/** Says in a few words where the match stands, for a browser that holds these seats. */
export function headline(match: Match, seats: number[]): string {
  const { outcome, players } = match;
  const own = seats.length === 1 ? seats[0] : undefined;
  if (isChallenged(match)) {
    const names = challengersOf(match).map(({ name }) => isolated(name));
    return names.length === 1 ? `${names[0]} challenges you` : "You are challenged";
  }
  if (isChallenge(match)) {
    const reserved = [...players.keys()].filter((seat) => players[seat]?.reserved);
    return `Waiting for ${namesOf(match, reserved)} to accept`;
  }
  if (match.status === MatchStatus.WAITING) {
    return `Waiting for ${counted(players.filter((each) => each.open).length, "more player")}`;
  }
  if (!outcome) return turnHeadline(match, seats);
  if (outcome.draw) return "A draw";
  if (outcome.winners.length === 0) return "Game over";
  if (own !== undefined && outcome.winners.includes(own)) return "You win";
  return `${namesOf(match, outcome.winners)} ${outcome.winners.length > 1 ? "win" : "wins"}`;
}

function turnHeadline(match: Match, seats: number[]): string {
  const { toMove, mayMove, seat } = match;
  const shared = seats.length > 1;
  const name = namesOf(match, [seat ?? 0]);
  if (isDue(match, seat)) return shared ? `${name} to move` : "Your turn";
  if (toMove.length > MOST_NAMED) return `${toMove.length} players to move`;
  if (toMove.length > 0) return `${namesOf(match, toMove)} to move`;
  if (canMove(match, seat)) return `${shared ? name : "You"} may move`;
  if (mayMove.length > 0) return "Waiting for the timer";
  if (shared && match.secretTurn) return "Pass the screen round";
  return seat === undefined ? "Waiting for the game" : "Nothing to do for now";
}
