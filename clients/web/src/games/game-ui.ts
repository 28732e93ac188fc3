import type { ComponentChildren, FunctionComponent } from "preact";
import type { Match, Move, Ruleset } from "turnhall";
import { generic } from "./generic/board.tsx";
import { planetBlue } from "./planet-blue/board.tsx";
import { starSlide } from "./starslide/board.tsx";

export interface BoardProps {
  ruleset: Ruleset;
  /** The revision to draw, which may be a past one. */
  match: Match;
  /** Whether its scene has yet to arrive. */
  awaitsScene: boolean;
  /** What may be played now: nothing out of turn, or in the past. */
  moves: Move[];
  /** Whether a move may be played now, listed or not. */
  playable: boolean;
  /** The form that the player has just taken back, to be changed and sent again. */
  draft?: Move | undefined;
  /** The notation of a suggested move, or "". */
  hint: string;
  /** The notation of a move that is on its way to the server, or "". The page locks the board. */
  sending: string;
  /** Plays a notation or a filled form, and says whether it was accepted. */
  play: (move: string | Move) => Promise<boolean>;
  /** The game's events in words, for a board to place beside its controls. */
  story?: ComponentChildren;
  /** Whether players talk in this game. */
  talkative: boolean;
}

/** How one game looks. It draws what the service sends, and knows no rules. */
export interface GameUi {
  Board: FunctionComponent<BoardProps>;
  /** Figures to show beside the board. */
  Summary?: FunctionComponent<{ match: Match }>;
  /** The picture on the home page. A game that has one is featured there. */
  Cover?: FunctionComponent;
  /** A short guide that says what to tap. */
  HowToPlay?: FunctionComponent;
  /** What stands for a seat in the list of players. */
  SeatMark?: FunctionComponent<{ seat: number }>;
  /** What a seat holds, in a few words. */
  seatNote?: (match: Match, seat: number) => string;
  /** A move in words, for a hint. */
  describe?: (move: Move) => string;
  /** Why a legal move loses at once, if it does. */
  warning?: (match: Match, notation: string) => string | undefined;
}

/** The games that have a look of their own, in the order of the home page. */
export const GAME_UIS = new Map<string, GameUi>([
  ["starslide", starSlide],
  ["planet-blue", planetBlue],
]);

export const uiOf = (ruleset: string): GameUi => GAME_UIS.get(ruleset) ?? generic;
