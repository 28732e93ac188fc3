/** Importing this defines `<turnhall-board>`, and does nothing on a server. */

import { TurnhallBoard } from "./element.js";

export { type MoveEvent, TurnhallBoard } from "./element.js";

if (globalThis.customElements && !customElements.get("turnhall-board")) {
  customElements.define("turnhall-board", TurnhallBoard);
}

declare global {
  interface HTMLElementTagNameMap {
    "turnhall-board": TurnhallBoard;
  }
}
