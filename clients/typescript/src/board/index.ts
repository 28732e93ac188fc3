/** Importing this defines `<turnhall-board>`. */

import { TurnhallBoard } from "./element.js";

export { type MoveEvent, TurnhallBoard } from "./element.js";

if (!customElements.get("turnhall-board")) customElements.define("turnhall-board", TurnhallBoard);

declare global {
  interface HTMLElementTagNameMap {
    "turnhall-board": TurnhallBoard;
  }
}
