import "./ui/base.css";
import { guardPresses } from "@board/press-guard.ts";
import { fields } from "@board/styles/fields.ts";
import { sheetOf } from "@board/styles/sheet.ts";
import { render } from "preact";
import { App } from "./app.tsx";

document.adoptedStyleSheets = [sheetOf(fields)];

const root = document.getElementById("app");
if (root) {
  guardPresses(root);
  render(<App />, root);
}
