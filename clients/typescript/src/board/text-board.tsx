import { anyOf } from "./words.js";

/** The board of a game that draws no scene. */
export function TextBoard({ text, palette }: { text: string; palette: Record<string, string> }) {
  const lines = text.split("\n");
  const size = {
    "--columns": Math.max(...lines.map((line) => line.length)),
    "--rows": lines.length,
  };
  return (
    <section class="text-board" aria-label="The board" style={size}>
      <pre>{painted(text, palette)}</pre>
    </section>
  );
}

/** Colours the pieces of text that a palette names. */
function painted(text: string, palette: Record<string, string>) {
  const pieces = Object.keys(palette).filter(Boolean);
  if (pieces.length === 0) return text;
  return text
    .split(anyOf(pieces))
    .map((part, index) => (index % 2 ? <b style={{ "--shade": palette[part] }}>{part}</b> : part));
}
