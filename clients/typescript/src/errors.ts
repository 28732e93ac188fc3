/** The errors for refusals, and how a failed call becomes one. */

import { BinaryReader } from "@bufbuild/protobuf/wire";
import { Code, ConnectError } from "@connectrpc/connect";
import type { ErrorReason } from "./gen/turnhall/v1/error_pb.js";
import type { Refusal } from "./gen/turnhall/v1/multiplex_pb.js";

/** A name from `error.proto`. Later releases of the service may add more. */
export type Reason = Exclude<keyof typeof ErrorReason, "UNSPECIFIED"> | (string & {});

/** A call was refused, or got no answer. `message` is a sentence for people. */
export class TurnhallError extends Error {
  override readonly name = "TurnhallError";

  constructor(
    message: string,
    readonly code: Code,
    /** Such as "ILLEGAL_MOVE". Empty if the service itself did not answer. */
    readonly reason: Reason = "",
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** The request is wrong, whatever the state of the match. */
export class InvalidArgument extends TurnhallError {}
/** The move is not one of this game's, or could be several. */
export class UnreadableMove extends InvalidArgument {}
/** The match is not in a state that allows this. */
export class FailedPrecondition extends TurnhallError {}
/** A rule forbids the move. */
export class IllegalMove extends FailedPrecondition {}
/** The seat is not to move. */
export class NotYourTurn extends FailedPrecondition {}
/** The game has ended. */
export class MatchOver extends FailedPrecondition {}
/** That seat, or every seat, is filled. */
export class SeatTaken extends FailedPrecondition {}
/** The request answers something that has since changed. */
export class Aborted extends TurnhallError {}
/** The position has changed since `seenRevision`. */
export class StaleRevision extends Aborted {}
/** A token, a credential or the operator key is missing or wrong. */
export class Unauthenticated extends TurnhallError {}
/** This caller may not do that. */
export class PermissionDenied extends TurnhallError {}
/** There is no such match, game or user. */
export class NotFound extends TurnhallError {}
/** The match has not reached that revision. */
export class OutOfRange extends TurnhallError {}
/** The request passes a limit, or the service stayed busy. */
export class ResourceExhausted extends TurnhallError {}
/** The service could not be reached, or could not answer. The result is unknown. */
export class Unavailable extends TurnhallError {}
/** No answer came in time. The result is unknown. */
export class DeadlineExceeded extends Unavailable {}
/** The ruleset or the service failed. */
export class Internal extends TurnhallError {}

/** No failure, and never shown to a user: the transport asks that a watch be opened again. */
export class Reopen extends Error {}

const BY_REASON = new Map<Reason, typeof TurnhallError>([
  ["UNREADABLE_MOVE", UnreadableMove],
  ["ILLEGAL_MOVE", IllegalMove],
  ["NOT_YOUR_TURN", NotYourTurn],
  ["MATCH_OVER", MatchOver],
  ["SEAT_TAKEN", SeatTaken],
  ["STALE_REVISION", StaleRevision],
]);

const BY_CODE = new Map<Code, typeof TurnhallError>([
  [Code.InvalidArgument, InvalidArgument],
  [Code.FailedPrecondition, FailedPrecondition],
  [Code.Aborted, Aborted],
  [Code.Unauthenticated, Unauthenticated],
  [Code.PermissionDenied, PermissionDenied],
  [Code.NotFound, NotFound],
  [Code.OutOfRange, OutOfRange],
  [Code.ResourceExhausted, ResourceExhausted],
  [Code.Unavailable, Unavailable],
  [Code.DeadlineExceeded, DeadlineExceeded],
  [Code.Internal, Internal],
]);

/** Translates the failure of an attempt that the caller did not abort. */
export function translate(failure: unknown, url: string): TurnhallError {
  if (failure instanceof TurnhallError) return failure;
  const cause = ConnectError.from(failure);
  const { code, rawMessage } = cause;
  const reason = reasonOf(cause);
  if (!reason && code === Code.DeadlineExceeded) return timedOut(url);
  if (!reason && isDrop(cause)) {
    const sentence = `cannot reach the server at ${url} (${rawMessage})`;
    return new Unavailable(sentence, Code.Unavailable, "", { cause });
  }
  if (!reason && rawMessage.startsWith("serialize ")) {
    return new InvalidArgument(`the request is malformed (${rawMessage})`, Code.InvalidArgument);
  }
  return errorOf(reason ? rawMessage : `the call to ${url} failed (${rawMessage})`, code, reason);
}

/** Makes the failure that a refusal in a frame stands for. */
export function fromRefusal({ code: name, reason, message }: Refusal): Error {
  const key = name.replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase());
  const code = Code[key as keyof typeof Code] ?? Code.Unknown;
  return reason ? errorOf(message, code, reason) : new ConnectError(message, code);
}

function errorOf(sentence: string, code: Code, reason: Reason): TurnhallError {
  const Kind = BY_REASON.get(reason) ?? BY_CODE.get(code) ?? TurnhallError;
  return new Kind(sentence, code, reason);
}

export function timedOut(url: string): DeadlineExceeded {
  return new DeadlineExceeded(`the server at ${url} did not answer in time`, Code.DeadlineExceeded);
}

function isDrop({ code, cause, rawMessage }: ConnectError): boolean {
  return (
    code === Code.Unavailable ||
    code === Code.Canceled ||
    // Whatever fetch throws arrives wrapped as Unknown.
    (code === Code.Unknown && cause !== undefined) ||
    // The service gives a reason for each failure of its own, so this one is a proxy's.
    /^HTTP 5\d\d$/.test(rawMessage) ||
    // A body that stops part of the way through a message gets a code that blames the caller.
    /incomplete envelope|premature end/.test(rawMessage)
  );
}

/** Reads a google.rpc.ErrorInfo, whose first two fields are its reason and its domain. */
function reasonOf(error: ConnectError): Reason {
  for (const detail of error.details) {
    if (!("type" in detail) || detail.type !== "google.rpc.ErrorInfo") continue;
    const reader = new BinaryReader(detail.value);
    const texts = new Map<number, string>();
    try {
      while (reader.pos < reader.len) {
        const [field, wireType] = reader.tag();
        if (field <= 2) texts.set(field, reader.string());
        else reader.skip(wireType, field);
      }
    } catch {
      continue;
    }
    if (texts.get(2) === "turnhall") return texts.get(1) ?? "";
  }
  return "";
}
