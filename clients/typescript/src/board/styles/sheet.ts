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

/** All of the board's styles. */
export const boardSheet = sheetOf([controls, fields, table, items, boards].join(""));
