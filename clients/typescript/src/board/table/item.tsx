/** The face of each kind of item. It fills a box whose side the holder gives as `--size`. */

import { type Item, ItemKind } from "../../index.js";
import { coloured, DISC, isDark } from "./colours.js";
import { bare, CHESSMEN, SIGNS, STROKES } from "./figures.js";
import type { Drawing } from "./parts.js";

interface FaceProps {
  item: Item;
  drawing: Drawing;
}

const RED_INK = "#c22a26";
const BLACK_INK = "#231f2e";
/** Which of nine spots, in reading order, each face of a die shows. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

export const isFaceDown = (item: Item) =>
  item.kind === ItemKind.CARD && !item.glyph && !item.picture && !item.caption;

/** `copy` tells apart the several faces that stand for one item with a count. */
export function Face({ item, drawing, copy }: FaceProps & { copy?: number }) {
  const { kind, owner, glyph, picture, caption, colour, count } = item;
  const [name, Drawn] = FACES[kind] ?? [];
  if (!Drawn) return null;
  const stacks = (kind === ItemKind.PIECE || kind === ItemKind.CARD) && copy === undefined;
  const value = kind === ItemKind.DIE ? count : "";
  return (
    <span
      class={`face ${name} ${isFaceDown(item) ? "down" : ""} ${stacks && count === 0 ? "none" : ""}`}
      style={coloured(drawing.paint.colour(owner, colour))}
      data-item={copy ? `${item.id}/${copy}` : item.id}
      data-look={[kind, kind === ItemKind.CARD || owner, glyph, picture, colour, value, caption]}
    >
      <Drawn item={item} drawing={drawing} />
      {stacks && count !== undefined && count !== 1 && <b class="count">{count}</b>}
    </span>
  );
}

function Piece({ item, drawing }: FaceProps) {
  return (
    <>
      {item.picture ? <Picture item={item} drawing={drawing} /> : pieceBody(item, drawing)}
      {item.picture && <SeatMark owner={item.owner} drawing={drawing} />}
      {item.caption && <span class="caption">{item.caption}</span>}
    </>
  );
}

function pieceBody(item: Item, { paint }: Drawing) {
  const glyph = bare(item.glyph);
  const [figure, stroke, shape] = [
    CHESSMEN.get(glyph),
    STROKES.get(glyph),
    paint.shape(item.owner),
  ];
  const tone = isDark(paint.colour(item.owner, item.colour)) ? "dark" : "light";
  if (figure) {
    return (
      <svg class={`figure ${tone}`} viewBox="0 0 100 100" aria-hidden="true">
        {figure.shapes.map((path) => (
          <path d={path} />
        ))}
        <path class="lines" d={figure.lines} />
        {shape && <path class="emblem" d={shape} transform="translate(84 84) scale(.28)" />}
      </svg>
    );
  }
  if (stroke) {
    return (
      <svg class="stroke" viewBox="0 0 100 100" aria-hidden="true">
        <path class="under" d={stroke} />
        <path d={stroke} />
      </svg>
    );
  }
  // A glyph leaves no room for the seat's shape on the piece, so the piece takes that shape.
  const outline = (glyph && shape) || DISC;
  return (
    <>
      <svg class={`disc ${tone}`} viewBox="-50 -50 100 100" aria-hidden="true">
        <path class="side" d={outline} transform="translate(0 3)" />
        <path class="top" d={outline} transform="translate(0 -2)" />
        {!glyph && shape && (
          <path class="groove" d={shape} transform="translate(0 -2) scale(.55)" />
        )}
        {outline === DISC && <path class="shine" d="M-31-15a33 33 0 0 1 20-18" />}
      </svg>
      {glyph && <Glyph text={glyph} />}
    </>
  );
}

function Card({ item, drawing }: FaceProps) {
  if (isFaceDown(item)) return <SeatMark owner={item.owner} drawing={drawing} />;
  const glyph = bare(item.glyph);
  const [, rank, suit] = glyph.match(/^([^♠♥♦♣]{1,2})([♠♥♦♣])$/) ?? [];
  const ink = item.colour || (/[♥♦]/.test(glyph) ? RED_INK : BLACK_INK);
  const longestWord = Math.max(...item.caption.split(/\s/).map((word) => word.length));
  // A playing card has no room for words, so they go under it.
  return (
    <>
      {rank && item.caption && <span class="caption">{item.caption}</span>}
      <span class="print" style={{ color: ink, "--word": longestWord }}>
        {item.picture ? (
          <Picture item={item} drawing={drawing} />
        ) : rank && suit ? (
          <>
            <span class="index">
              {rank}
              <Glyph text={suit} />
            </span>
            <span class="suit">
              <Glyph text={suit} />
            </span>
          </>
        ) : (
          glyph && <Glyph text={glyph} />
        )}
        {!rank && item.caption && <span class="words">{item.caption}</span>}
        <SeatMark owner={item.owner} drawing={drawing} />
      </span>
    </>
  );
}

function Die({ item, drawing }: FaceProps) {
  const pips = item.glyph || item.picture ? undefined : PIPS[item.count ?? -1];
  return (
    <>
      {item.picture && <Picture item={item} drawing={drawing} />}
      {pips ? (
        <svg viewBox="-1 -1 4 4" aria-hidden="true">
          {[...pips].map(Number).map((spot) => (
            <circle cx={spot % 3} cy={Math.floor(spot / 3)} r={0.37} />
          ))}
        </svg>
      ) : (
        !item.picture && <Glyph text={item.glyph || String(item.count ?? "?")} />
      )}
      {item.caption && <span class="caption">{item.caption}</span>}
    </>
  );
}

function Counter({ item, drawing }: FaceProps) {
  return (
    <>
      <SeatMark owner={item.owner} drawing={drawing} />
      {item.picture ? <Picture item={item} drawing={drawing} /> : item.glyph}
      <b>{item.count}</b>
      {item.caption && <span>{item.caption}</span>}
    </>
  );
}

function Text({ item, drawing }: FaceProps) {
  return (
    <>
      <SeatMark owner={item.owner} drawing={drawing} />
      {item.caption}
    </>
  );
}

const FACES: Partial<Record<ItemKind, [string, typeof Card | typeof Piece]>> = {
  [ItemKind.PIECE]: ["piece", Piece],
  [ItemKind.CARD]: ["card", Card],
  [ItemKind.DIE]: ["die", Die],
  [ItemKind.COUNTER]: ["counter", Counter],
  [ItemKind.TEXT]: ["text", Text],
};

function Glyph({ text }: { text: string }) {
  const sign = SIGNS.get(text);
  return sign ? (
    <svg class="sign" viewBox="0 0 100 100" aria-hidden="true">
      <path d={sign} />
    </svg>
  ) : (
    <span class="glyph" style={{ "--letters": [...text].length }}>
      {text}
    </span>
  );
}

function Picture({ item, drawing }: FaceProps) {
  return <img src={drawing.server.replace(/\/$/, "") + item.picture} alt="" draggable={false} />;
}

/** A seat's shape in its colour. */
export function SeatMark({ owner, drawing }: { owner: number | undefined; drawing: Drawing }) {
  if (owner === undefined) return null;
  const { paint } = drawing;
  return (
    <svg class="seat-mark" viewBox="-50 -50 100 100" aria-hidden="true">
      <path d={paint.shape(owner) ?? DISC} fill={paint.colour(owner)} />
    </svg>
  );
}
