import { boards } from "./boards.js";
import { controls } from "./controls.js";
import { fields } from "./fields.js";
import { items } from "./items.js";
import { table } from "./table.js";

/** A constructed sheet, because a strict content security policy forbids a style element. */
export function sheetOf(css: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

let shared: CSSStyleSheet | undefined;

/** All of the board's styles. They are made on first use, since a server has no style sheets. */
export function boardSheet(): CSSStyleSheet {
  shared ??= sheetOf([controls, fields, table, items, boards].join(""));
  return shared;
}
