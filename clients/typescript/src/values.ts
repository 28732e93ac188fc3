/** Plain values to the contract's messages, and a game's messages back out. */

import {
  create,
  type DescMessage,
  isMessage,
  type JsonObject,
  type MessageInitShape,
  type MessageShape,
  toJson,
} from "@bufbuild/protobuf";
import { type Any, anyPack, anyUnpack, durationFromMs, StructSchema } from "@bufbuild/protobuf/wkt";
import {
  type Clock,
  ClockSchema,
  type Move,
  MoveSchema,
  type Player,
  PlayerSchema,
} from "./gen/turnhall/v1/match_pb.js";
import { type User, UserSchema } from "./gen/turnhall/v1/user_pb.js";

/** Who takes a seat: a name, `bot()`, a `User`, a player's fields, or `null` to leave it open. */
export type Seat = string | User | MessageInitShape<typeof PlayerSchema> | null;

/** A game's options, by name. */
export type GameOptions = Record<string, string | number | boolean>;

/** A value for each field of a form, by name. That of a pick is an array. */
export type FormValues = Record<string, string | number | boolean | readonly (string | number)[]>;

/** A seat for a bot, to list among a new match's players. */
export function bot(name = "best"): Player {
  return create(PlayerSchema, { bot: name });
}

/** A clock that gives this long for each move. */
export function perMove(limitMs: number): Clock {
  return create(ClockSchema, { kind: { case: "perMove", value: duration(limitMs) } });
}

/** A clock that gives `initialMs` for the whole game, and adds `incrementMs` at each move. */
export function bank(initialMs: number, incrementMs = 0): Clock {
  const value = { initial: duration(initialMs), increment: duration(incrementMs) };
  return create(ClockSchema, { kind: { case: "bank", value } });
}

/** A move that fills in one of `Match.forms`, as in `form("pass", { cards: ["2C", "3C"] })`. */
export function form(name: string, values: FormValues = {}): Move {
  const texts = Object.entries(values).map(([field, value]) => [
    field,
    Array.isArray(value) ? JSON.stringify(value.map(String)) : String(value),
  ]);
  return create(MoveSchema, { form: { name, values: Object.fromEntries(texts) } });
}

/** A move given as the game's own message. */
export function typedMove<S extends DescMessage>(schema: S, fields: MessageInitShape<S>): Move {
  return create(MoveSchema, { detail: anyPack(schema, create(schema, fields)) });
}

/** Opens a view or a detail as the message that `schema` describes. It throws if that is wrong. */
export function unpack<S extends DescMessage>(packed: Any | undefined, schema: S): MessageShape<S>;
/** Opens a view or a detail of a game that has no messages of its own. */
export function unpack(packed: Any | undefined): JsonObject;
export function unpack(packed: Any | undefined, schema?: DescMessage): unknown {
  const wanted = schema ?? StructSchema;
  const message = packed && anyUnpack(packed, wanted);
  if (!message) {
    const held = packed?.typeUrl.split("/").pop() || "nothing";
    throw new TypeError(`this holds ${held}, not ${wanted.typeName}`);
  }
  return schema ? message : toJson(wanted, message);
}

export function duration(ms: number) {
  return durationFromMs(Math.round(ms));
}

export function seats(players: readonly Seat[]): Player[] {
  if (!Array.isArray(players))
    throw new TypeError("players is an array with an item for each seat");
  return players.map((each: Seat) => {
    if (isMessage(each, UserSchema)) return create(PlayerSchema, { userId: each.id });
    return create(PlayerSchema, typeof each === "string" ? { name: each } : (each ?? {}));
  });
}

export function optionTexts(options: GameOptions = {}): Record<string, string> {
  return Object.fromEntries(Object.entries(options).map(([name, value]) => [name, String(value)]));
}

export function moveMessage(move: string | Move): Move {
  if (typeof move === "string") return create(MoveSchema, { notation: move });
  if (isMessage(move, MoveSchema)) return move;
  throw new TypeError("a move is text, one of legalMoves, or the result of form() or typedMove()");
}

/** `crypto.randomUUID` would do, but a page served over plain http lacks it. */
export function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(18));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
