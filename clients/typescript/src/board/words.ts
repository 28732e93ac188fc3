/** Wording that the board and the web page share. */

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const optionLabel = (name: string) => capitalised(name.replaceAll("_", " "));

/** Splits a string at any of these texts, the longer first, and keeps them. */
export function anyOf(texts: string[]): RegExp {
  const escaped = [...texts]
    .sort((a, b) => b.length - a.length)
    .map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp(`(${escaped.join("|")})`, "g");
}
