/** Pieces, cards, dice, counters and text. Each is measured by `--size`. */

export const items = `
.face {
  position: relative;
  display: grid;
  flex: none;
  place-items: center;
  &.none {
    opacity: 0.45;
  }
  &.dragged {
    z-index: 8;
    scale: 1.15;
    pointer-events: none;
  }
  img {
    width: 100%;
    height: 100%;
    min-height: 0;
    object-fit: contain;
  }
}
.glyph {
  font-size: calc(var(--size) * min(0.5, 1.15 / var(--letters)));
  font-weight: 700;
  line-height: 1;
  white-space: nowrap;
}
.sign {
  width: calc(var(--size) * 0.46);
  fill: currentColor;
}
.seat-mark {
  flex: none;
  width: 0.95em;
  height: 0.95em;
  stroke: #fff6e4b0;
  stroke-width: 7;
  overflow: visible;
}
.card > .caption {
  max-width: 105%;
}
.count {
  position: absolute;
  z-index: 2;
  right: -0.2em;
  bottom: -0.2em;
  min-width: 1.5em;
  padding: 0.1em 0.3em;
  border-radius: 1em;
  background: #14151d;
  box-shadow: 0 0 0 1px #fff6e480;
  color: var(--cream);
  font-size: clamp(0.62rem, var(--size) * 0.28, 0.9rem);
  text-align: center;
}
.caption {
  position: absolute;
  top: 100%;
  color: var(--cream);
  margin-top: 0.15em;
  max-width: 9em;
  overflow: hidden;
  text-overflow: ellipsis;
  font-size: 0.75em;
  white-space: nowrap;
}

.piece,
.die {
  grid-template: 100% / 100%;
  width: var(--size);
  height: var(--size);
  color: var(--on-colour);
  > :not(.count, .caption) {
    grid-area: 1 / 1;
  }
  > svg:not(.sign, .seat-mark) {
    width: 100%;
    height: 100%;
    overflow: visible;
  }
}
.piece {
  border-radius: 50%;
  > :is(.glyph, .sign) {
    margin-bottom: 4%;
  }
  > .seat-mark {
    place-self: end;
    font-size: calc(var(--size) * 0.32);
  }
}
.disc {
  .side {
    fill: color-mix(in oklab, var(--colour), black 35%);
    stroke: #0005;
    stroke-width: 3;
  }
  .top {
    fill: var(--colour);
    stroke: color-mix(in oklab, var(--colour), black 30%);
    stroke-width: 1.5;
  }
  &.dark .top {
    stroke: color-mix(in oklab, var(--colour), white 38%);
    :is(.holes, .group) & {
      stroke-width: 4;
    }
  }
  .groove {
    fill: #ffffff1f;
    stroke: color-mix(in oklab, var(--colour), var(--on-colour) 50%);
    stroke-width: 7;
  }
  .shine {
    fill: none;
    stroke: #fff;
    stroke-opacity: 0.3;
    stroke-width: 5;
    stroke-linecap: round;
  }
}
.figure {
  fill: var(--colour);
  stroke: #1c1720;
  stroke-width: 3.2;
  stroke-linecap: round;
  stroke-linejoin: round;
  filter: drop-shadow(0 1px 1px #0006);
  &.dark {
    fill: color-mix(in oklab, var(--colour), white 12%);
    stroke: #0c0a0e;
  }
  .group &.dark {
    stroke: #b9b3c6;
  }
  .lines {
    fill: none;
    stroke: var(--on-colour);
    stroke-width: 2.8;
    opacity: 0.85;
  }
  .emblem {
    stroke-width: 10;
  }
}
.stroke {
  fill: none;
  stroke: var(--colour);
  stroke-width: 12;
  stroke-linecap: round;
  .under {
    stroke: color-mix(in oklab, var(--colour), black 40%);
    stroke-width: 14;
    translate: 0 1.5px;
  }
}
.die {
  border-radius: 20%;
  background: linear-gradient(150deg, #fff4, #0000 60%), var(--colour);
  box-shadow: inset 0 -0.15em 0 #0003, 0 0 0 1px #fff3, 0 2px 4px #0007;
  fill: var(--on-colour);
}

.card {
  width: var(--size);
  height: calc(var(--size) * 1.4);
  border-radius: calc(var(--size) * 0.11);
  background: linear-gradient(160deg, #fffdf7, #f3ead6);
  box-shadow: 0 0 0 1px #3a2a1466, -1px 2px 4px #0006;
  &.down {
    border: calc(var(--size) * 0.06) solid #f3ead6;
    background:
      repeating-linear-gradient(45deg, #0000 0 5px, #ffd9a04d 5px 6px),
      repeating-linear-gradient(-45deg, #0000 0 5px, #ffd9a04d 5px 6px),
      #a5361f;
  }
}
.group .card:has(.words) {
  width: auto;
  min-width: var(--size);
  max-width: 7rem;
  height: auto;
  min-height: calc(var(--size) * 1.4);
  .print {
    position: static;
    padding: 0.25em 0.35em;
  }
  .words {
    font-size: max(0.68rem, var(--size) * 0.22);
  }
  &:has(img) {
    min-height: 0;
    .print {
      gap: 0;
      padding: 2px;
    }
    .words {
      font-size: max(0.68rem, var(--size) * 0.17);
    }
  }
  img {
    width: calc(var(--size) - 4px);
    height: calc(var(--size) - 4px);
  }
}
.print:has(img):not(:has(.words)) {
  padding: 0;
  border-radius: inherit;
}
.print {
  position: absolute;
  inset: 0;
  display: flex;
  flex-direction: column;
  gap: 4%;
  align-items: center;
  justify-content: center;
  padding: 5%;
  overflow: hidden;
  .words {
    font-size: clamp(0.5rem, var(--size) * 1.55 / var(--word), var(--size) * 0.24);
    font-weight: 700;
    line-height: 1.1;
    text-align: center;
  }
  > .seat-mark {
    position: absolute;
    top: 5%;
    right: 7%;
    font-size: calc(var(--size) * 0.22);
    stroke: #0008;
  }
  /* Only the left edge of a card in a fan shows. */
  .fan & > .glyph:not(:has(~ .words)) {
    position: absolute;
    top: 7%;
    left: 0;
    min-width: 56%;
    font-size: calc(var(--size) * min(0.42, 0.85 / var(--letters)));
    text-align: center;
  }
}
:is(.near, .far) .card .seat-mark {
  display: none;
}
.index {
  position: absolute;
  top: 4%;
  left: 3%;
  display: grid;
  justify-items: center;
  min-width: 38%;
  font-size: calc(var(--size) * 0.38);
  font-weight: 700;
  letter-spacing: -0.08em;
  line-height: 1.05;
  .sign {
    width: calc(var(--size) * 0.27);
  }
}
.suit {
  position: absolute;
  right: 9%;
  bottom: 8%;
  display: flex;
  .sign {
    width: calc(var(--size) * 0.5);
  }
}

.counter,
.text {
  display: flex;
  flex: 0 1 auto;
  gap: 0.35em;
  padding: 0.25em 0.65em;
  border-radius: 0.9em;
  font-size: 0.85em;
}
.counter {
  background: #0c0e1f73;
  box-shadow: inset 0 0 0 1px #fff6e421;
  b {
    color: var(--brass);
    font-size: 1.25em;
    font-variant-numeric: tabular-nums;
  }
  img {
    width: 1.4em;
    height: 1.4em;
  }
}
.text {
  padding-block: 0;
  font-size: 0.92em;
  text-align: center;
  white-space: pre-line;
  overflow-wrap: anywhere;
}
.worded:is([data-target], [data-start]) > .face {
  min-height: 2.5rem;
}
`;
