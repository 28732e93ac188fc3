/** The custom element: its properties and its event. `board.tsx` does the drawing. */

import { h, render } from "preact";
import type { Match, Move } from "../index.js";
import { Board } from "./board.js";
import { focusKeeper } from "./keyboard.js";
import { guardPresses } from "./press-guard.js";
import { boardSheet } from "./styles/sheet.js";
import { animateChange } from "./table/motion.js";

/** How long a move may go unanswered before the board takes it for refused. */
const UNANSWERED_MS = 2000;
const PROPERTIES = ["match", "draft", "hint", "palette", "disabled", "server"] as const;

export interface MoveEvent extends CustomEvent<Move> {
  /** Keeps the board locked until `answer` settles. A rejection or `false` is a refusal. */
  waitUntil(answer: Promise<unknown>): void;
}

/** A page that is rendered on a server imports this module where there are no elements. */
const Base = globalThis.HTMLElement ?? Object;

/** Draws a match, and fires `move` when its player has chosen one. */
export class TurnhallBoard extends Base {
  static observedAttributes = ["disabled", "server"];

  readonly #root = this.attachShadow({ mode: "open" });
  #match: Match | undefined;
  #drawn: Match | undefined;
  #draft: Move | undefined;
  #hint = "";
  #palette: Record<string, string> = {};
  #sending = false;
  #stopGuarding: (() => void) | undefined;
  #onNewRevision: (() => void) | undefined;

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [boardSheet()];
  }

  /** The match to draw. Ask for it `withScene`, or its text board is shown. */
  get match(): Match | undefined {
    return this.#match;
  }
  set match(match: Match | undefined) {
    if (match?.revision !== this.#match?.revision) this.#onNewRevision?.();
    // One seat's draft must not reach the next at a shared screen.
    if (this.#match && match && viewerOf(this.#match) !== viewerOf(match)) this.#draft = undefined;
    this.#match = match ?? undefined;
    this.#draw();
  }

  /** A form's move whose values go back into its controls, as after an undo. Set it after `match`. */
  get draft(): Move | undefined {
    return this.#draft;
  }
  set draft(move: Move | undefined) {
    this.#draft = move ?? undefined;
    this.#draw();
  }

  /** The notation of a move to point out. */
  get hint(): string {
    return this.#hint;
  }
  set hint(notation: string | undefined) {
    this.#hint = notation ?? "";
    this.#draw();
  }

  /** `Ruleset.palette`, which colours a text board. */
  get palette(): Record<string, string> {
    return this.#palette;
  }
  set palette(palette: Record<string, string> | undefined) {
    this.#palette = palette ?? {};
    this.#draw();
  }

  /** Whether the board offers no moves. */
  get disabled(): boolean {
    return this.hasAttribute("disabled");
  }
  set disabled(disabled: boolean) {
    this.toggleAttribute("disabled", Boolean(disabled));
  }

  /** Where the game's pictures come from. By default, the origin of this module. */
  get server(): string {
    return this.getAttribute("server") || new URL(import.meta.url).origin;
  }
  set server(url: string | undefined) {
    this.setAttribute("server", url ?? "");
  }

  connectedCallback(): void {
    // What a page set before this class was defined would hide the accessors.
    for (const name of PROPERTIES.filter((each) => Object.hasOwn(this, each))) {
      const early = this[name];
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, early);
    }
    // Nobody can press a board that is only a picture.
    if (!this.inert) this.#stopGuarding = guardPresses(this.#root);
    this.#draw();
  }

  disconnectedCallback(): void {
    this.#stopGuarding?.();
  }

  attributeChangedCallback(): void {
    this.#draw();
  }

  #draw(): void {
    if (!this.isConnected) return;
    const [before, match] = [this.#drawn, this.#match];
    this.#drawn = match;
    const { draft, hint, palette, disabled, server } = this;
    const props = {
      draft,
      hint,
      palette,
      disabled,
      server,
      sending: this.#sending,
      play: this.#play,
    };
    // The key keeps what one seat has half chosen from the next at a shared screen.
    const board = match && h(Board, { key: viewerOf(match), match, ...props });
    const draw = () => render(board, this.#root);
    const keepFocus = focusKeeper(this.#root);
    if (before && match && viewerOf(before) === viewerOf(match) && before.scene !== match.scene) {
      animateChange(this.#root, draw);
    } else draw();
    keepFocus();
  }

  /** Fires the event, and says whether the move was accepted. */
  readonly #play = async (move: Move): Promise<boolean> => {
    if (this.#sending || this.disabled) return false;
    this.#sending = true;
    let answer: Promise<unknown> = new Promise((resolve) => {
      this.#onNewRevision = () => resolve(true);
      setTimeout(resolve, UNANSWERED_MS, false);
    });
    const event = new CustomEvent("move", { detail: move, bubbles: true, composed: true });
    const waitUntil: MoveEvent["waitUntil"] = (given) => {
      answer = given;
    };
    this.dispatchEvent(Object.assign(event, { waitUntil }));
    this.#draw();
    const accepted = (await Promise.resolve(answer).catch(() => false)) !== false;
    this.#sending = false;
    this.#draw();
    return accepted;
  };
}

const viewerOf = (match: Match) => `${match.id} ${match.seat}`;
