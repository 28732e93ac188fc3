import "./ui/base.css";
import { guardPresses } from "@board/press-guard.ts";
import { fields } from "@board/styles/fields.ts";
import { sheetOf } from "@board/styles/sheet.ts";
import { render } from "preact";
import { App } from "./app.tsx";

document.adoptedStyleSheets = [sheetOf(fields)];

// The second half of a double tap goes through a resting button, and would select the nearest word.
let beganOnButton = false;
addEventListener("mousedown", (event) => {
  const { target, detail } = event;
  if (detail <= 1) beganOnButton = target instanceof Element && !!target.closest("button, .button");
  else if (beganOnButton) event.preventDefault();
});

const root = document.getElementById("app");
if (root) {
  guardPresses(root);
  render(<App />, root);
}
