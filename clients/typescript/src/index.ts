/** The TypeScript client for Turnhall, and every message of the contract. */

export { create, fromBinary, toBinary } from "@bufbuild/protobuf";
export { Code } from "@connectrpc/connect";
export { Client, type Revision } from "./client.js";
export type { Caller, ClientOptions, Follower } from "./connection.js";
export type { UserCredential } from "./credentials.js";
export {
  Aborted,
  DeadlineExceeded,
  FailedPrecondition,
  IllegalMove,
  Internal,
  InvalidArgument,
  MatchOver,
  NotFound,
  NotYourTurn,
  OutOfRange,
  PermissionDenied,
  type Reason,
  ResourceExhausted,
  SeatTaken,
  StaleRevision,
  TurnhallError,
  Unauthenticated,
  Unavailable,
  UnreadableMove,
} from "./errors.js";
export * from "./gen/turnhall/v1/chat_pb.js";
export * from "./gen/turnhall/v1/error_pb.js";
export * from "./gen/turnhall/v1/history_pb.js";
export * from "./gen/turnhall/v1/host_pb.js";
export * from "./gen/turnhall/v1/lobby_pb.js";
export * from "./gen/turnhall/v1/match_pb.js";
export * from "./gen/turnhall/v1/play_pb.js";
export * from "./gen/turnhall/v1/ranking_pb.js";
export * from "./gen/turnhall/v1/ruleset_pb.js";
export * from "./gen/turnhall/v1/scene_pb.js";
export * from "./gen/turnhall/v1/service_pb.js";
export * from "./gen/turnhall/v1/user_pb.js";
export type * from "./options.js";
export {
  bank,
  bot,
  type FormValues,
  form,
  type GameOptions,
  perMove,
  type Seat,
  typedMove,
  unpack,
} from "./values.js";
