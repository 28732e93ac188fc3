import "./ui/base.css";
import { render } from "preact";
import { App } from "./app.tsx";
import { guardPresses } from "./browser/press-guard.ts";

const root = document.getElementById("app");
if (root) {
  guardPresses(root);
  render(<App />, root);
}
