import { boards } from "./boards.js";
import { controls } from "./controls.js";
import { fields } from "./fields.js";
import { items } from "./items.js";
import { table } from "./table.js";

let sheet: CSSStyleSheet | undefined;

/** A constructed sheet, because a strict content security policy forbids a style element. */
export function styleSheet(): CSSStyleSheet {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync([controls, fields, table, items, boards].join(""));
  }
  return sheet;
}
