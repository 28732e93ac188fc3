/** Boards, and the marks on their places and links. `--cell` is the side of one cell. */

export const boards = `
.board {
  --line: color-mix(in oklab, var(--surface), #1a0f00 68%);
  --mark: #17324d;
  flex: 0 1 auto;
  /* A board gives way to what lies round it, but only so far. */
  min-height: min(var(--height) * 0.6 / var(--boards), 85cqi * var(--down) / var(--across));
  &.dark,
  &.holes {
    --line: color-mix(in oklab, var(--surface), #f2d38c 70%);
    --mark: #fff6e4;
  }
}
.room {
  container-type: size;
  display: grid;
  flex: 0 1 auto;
  place-content: center;
  width: 100%;
  min-height: 0;
  max-height: min(var(--down) * 8.5rem, var(--height));
  aspect-ratio: var(--across) / var(--down);
}
[data-fit="overgrown"] .room {
  max-height: calc(var(--height) * 0.7);
}
.field-of-play {
  --cell: min(100cqw / var(--across), 100cqh / var(--down));
  position: relative;
  width: calc(var(--cell) * var(--across));
  height: calc(var(--cell) * var(--down));
  > * {
    position: absolute;
  }
  > svg {
    inset: 0;
    overflow: visible;
    pointer-events: none;
  }
}

.slab {
  fill: var(--surface);
  stroke: color-mix(in oklab, var(--surface), black 30%);
  stroke-width: 1.5px;
  vector-effect: non-scaling-stroke;
}
.cell {
  --plain: var(--surface);
  fill: var(--plain);
  .owned > & {
    fill: color-mix(in oklab, var(--plain), var(--owner) 55%);
  }
}
:is(.squares, .chequers) .slab {
  fill: color-mix(in oklab, var(--surface), #2a1600 36%);
}
.chequers .cell {
  shape-rendering: crispEdges;
  &.light {
    --plain: color-mix(in oklab, var(--surface), #fff6dc 76%);
  }
}
.holes .cell {
  --plain: color-mix(in oklab, var(--surface), #090b1c 68%);
  stroke: color-mix(in oklab, var(--surface), white 18%);
  stroke-width: 0.03;
}
.holes .owned > .cell {
  fill: var(--plain);
  stroke: var(--owner);
}
.hexes .cell {
  stroke: color-mix(in oklab, var(--surface), #2a1600 45%);
  stroke-width: 0.05;
}
.hexes .owned > .cell {
  fill: color-mix(in oklab, var(--plain), var(--owner) 75%);
}
.spikes .cell {
  &.light {
    --plain: #e9d6ab;
  }
  &.dark {
    --plain: #b4532f;
  }
  &.tray {
    fill: color-mix(in oklab, var(--surface), black 30%);
  }
}
.grid {
  stroke: var(--line);
  stroke-width: 0.035;
  stroke-linecap: square;
}
.dot {
  --plain: var(--line);
  fill: var(--line);
}
.spot {
  --plain: color-mix(in oklab, var(--surface), var(--line) 12%);
}
.place-name {
  --letters: var(--line);
}
.edge-names,
.place-name {
  fill: var(--letters, var(--brass));
  font-size: 16px;
  font-weight: 600;
  text-anchor: middle;
  dominant-baseline: central;
}
.overlay {
  z-index: 4;
  fill: none;
  stroke-linecap: round;
  stroke-linejoin: round;
}
.winning-line {
  stroke: var(--cream);
  stroke-width: min(0.09px, var(--across) * 0.016px);
  filter: drop-shadow(0 0 0.02px #000);
}
.arrow {
  stroke: var(--hint);
  stroke-width: 0.12;
  .casing {
    stroke: #14151d;
    stroke-width: 0.2;
  }
  &.hinted {
    opacity: 0.9;
  }
  &.made {
    stroke: var(--cream);
  }
}

.link {
  display: grid;
  place-items: center;
  pointer-events: none;
  &::before {
    content: "";
    position: absolute;
    width: 100%;
    height: clamp(1.5px, var(--cell) * 0.04, 4px);
    border-radius: 1rem;
    background: var(--line);
  }
  &[data-target] {
    z-index: 3;
    pointer-events: auto;
    /* Pointed ends, so that the links at one point share the room round it. */
    clip-path: polygon(0 50%, 25% 0, 75% 0, 100% 50%, 75% 100%, 25% 100%);
    &::before {
      opacity: 0.25;
    }
    &:is(:hover, :focus-visible, [data-chosen], [data-hint])::before {
      height: min(30%, 9px);
      opacity: 0.9;
    }
    &[data-hint]::before {
      background: var(--hint);
      box-shadow: 0 0 0 1.5px #14151d;
    }
  }
  &.owned {
    z-index: 1;
    &::before {
      height: clamp(4px, 30%, 9px);
      background: var(--colour);
      box-shadow: 0 0 0 1px color-mix(in srgb, var(--on-colour), transparent 40%);
    }
  }
  &:is([data-last], [data-winning])::before {
    box-shadow: 0 0 0 2px var(--cream), 0 0 0 3.5px #0009;
  }
  .seat-mark {
    position: relative;
    font-size: min(var(--cell) * 0.3, 1rem);
    stroke: #0009;
    stroke-width: 12;
  }
}

.place {
  --size: calc(var(--cell) * min(var(--wide), var(--high)) * var(--fill, 0.94));
  --round: 50%;
  display: flex;
  flex-wrap: wrap;
  place-content: center;
  align-items: center;
  border-radius: var(--round);
  :is(.squares, .chequers) & {
    --round: 0;
  }
  .spikes & {
    --round: calc(var(--cell) / 2);
  }
  .crossings & {
    --fill: 1.1;
  }
  .holes & {
    --round: calc(var(--cell) / 2);
    --fill: 0.98;
  }
  > .item {
    display: grid;
    place-content: center;
    width: calc(var(--cell) * var(--wide) - 0.1px);
    height: calc(var(--cell) * var(--high));
  }
  > .seat-mark {
    font-size: calc(var(--cell) * 0.3);
    opacity: 0.8;
  }
  .face {
    z-index: 2;
  }
  .face.dragged {
    z-index: 8;
  }
  .card .print:not(:has(img, .index)) {
    border-radius: inherit;
    background: color-mix(in oklab, currentColor 20%, transparent);
  }
  .card {
    --size: calc(var(--cell) * min(var(--wide) * 0.88, var(--high) * 0.88));
    width: calc(var(--cell) * (var(--wide) - 0.12));
    height: calc(var(--cell) * (var(--high) - 0.12));
  }
  .caption {
    top: auto;
    bottom: -4%;
    padding: 0 0.3em;
    border-radius: 0.5em;
    background: #14151dcc;
    font-size: clamp(0.5rem, var(--size) * 0.22, 0.8rem);
  }
  :is(.text, .counter) {
    flex-direction: column;
    gap: 0;
    padding: 0;
    background: none;
    box-shadow: none;
    color: var(--mark);
    font-size: clamp(0.55rem, var(--size) * 0.3, 1.1rem);
    font-weight: 600;
    b {
      color: inherit;
      font-size: calc(var(--size) * 0.45);
    }
  }
  &.filled[data-start] {
    touch-action: none;
  }
}
.stack {
  --fill: 1.08;
  flex-flow: column-reverse nowrap;
  justify-content: flex-start;
  &.hangs {
    flex-direction: column;
  }
  > .item {
    display: flex;
    flex-direction: inherit;
    align-items: center;
    height: auto;
    min-height: 0;
  }
  .copy {
    display: grid;
    place-content: center;
    height: calc(var(--size) * 0.9);
  }
  > .count {
    inset: auto auto calc(var(--cell) * 0.2);
  }
  &.hangs > .count {
    inset: calc(var(--cell) * 0.2) auto auto;
  }
}
/* Seeds lie as in a sunflower, so that none moves when another is added. */
.pit {
  .copy {
    --size: calc(var(--cell) * 0.3);
    --turn: calc(var(--copy) * 137.5deg);
    --reach: calc(sqrt(var(--copy) + 0.4) * var(--cell) * 0.074);
    position: absolute;
    top: calc(50% - var(--size) / 2 + sin(var(--turn)) * var(--reach) * var(--high));
    left: calc(50% - var(--size) / 2 + cos(var(--turn)) * var(--reach) * var(--wide));
  }
  > .count {
    right: auto;
    bottom: calc(var(--cell) * 0.14 * var(--high) - 0.4em);
    background: #14151db0;
    box-shadow: none;
  }
}

/* ::before lies under what stands on a place, and ::after over it. */
.place::before,
.place::after {
  position: absolute;
  inset: 0;
  border-radius: var(--round);
  pointer-events: none;
}
.place::after {
  z-index: 3;
}
.place[data-last] {
  &::before {
    content: "";
    background: #f5cf3f70;
  }
  :is(.holes, .points) &::before {
    inset: calc(var(--cell) * 0.08);
    border: 2px dotted #fff3b8;
    background: #f5cf3f30;
  }
  .points &::before {
    border-color: var(--line);
  }
  .spikes &::before {
    border-radius: calc(var(--cell) / 2);
    background: #fff3b838;
  }
  /* Small stones are marked as in a Go book, with a ring in the middle. */
  :is(.crossings, .hexes) &.filled::before {
    content: none;
  }
  :is(.crossings, .hexes) & .piece::after {
    content: "";
    position: absolute;
    inset: 26% 28% 30%;
    border: max(1.5px, var(--size) * 0.07) solid var(--on-colour);
    border-radius: 50%;
  }
  :not(.squares, .chequers, .spikes).board &.filled:not(.pit)::before {
    z-index: 3;
    inset: calc(50% - var(--size) * 0.47);
    border: max(2px, var(--size) * 0.07) solid #fff3b8;
    border-radius: 50%;
    background: none;
    box-shadow: 0 0 0 1px #7a3b00, inset 0 0 0 1px #7a3b00;
  }
}
.place[data-target]:not(.filled)::after {
  content: "";
  inset: calc(50% - var(--cell) * 0.14);
  border-radius: 50%;
  background: var(--mark);
  opacity: 0.55;
}
.points .place[data-target]:not(.filled)::after {
  inset: calc(50% - var(--cell) * 0.3);
  border: max(2px, var(--cell) * 0.06) solid var(--mark);
  background: #fff6e466;
  opacity: 0.7;
}
.board.quiet .place[data-target]:not(.filled, :hover)::after {
  opacity: 0;
}
.place.filled[data-target]::after {
  content: "";
  inset: 3%;
  border: 2px solid var(--mark);
  border-radius: max(var(--round), var(--cell) * 0.14);
  opacity: 0.42;
}
.crowded .place.filled[data-target]:not(:hover)::after {
  opacity: 0;
}
.spikes .place.filled[data-target]::after {
  border-color: #ffe27a;
  opacity: 0.8;
}
.points .place.filled[data-target]::after {
  inset: -6%;
  opacity: 0.6;
}
.choosing .place.filled[data-target]::after {
  border-width: max(3px, var(--cell) * 0.08);
  opacity: 0.75;
}
.choosing .spikes .place[data-target]::after {
  content: "";
  inset: 0;
  border: 2px solid #ffe27a;
  border-radius: calc(var(--cell) / 2);
  background: #ffe27a55;
  opacity: 1;
}
@media (hover: hover) {
  .board .place[data-target]:hover::after {
    opacity: 0.8;
  }
}
.table .board .place[data-chosen]::after {
  content: "";
  inset: 0;
  border: max(3px, var(--cell) * 0.07) solid var(--cream);
  border-radius: var(--round);
  background: none;
  box-shadow: 0 0 0 1.5px #14151d, inset 0 0 0 1.5px #14151d;
  opacity: 1;
}
.place > .order {
  z-index: 5;
  inset: 0 auto auto 0;
  background: var(--cream);
  box-shadow: 0 0 0 1.5px #14151d;
  color: #14151d;
}
.prompting .board .place[data-target]::after {
  box-shadow: 0 0 0 2px var(--brass), 0 0 0.5rem 2px var(--brass);
  opacity: 1;
}
/* A ghost of the player's own piece, where the move would put one. */
.place[data-chosen]:not(.filled)::before {
  content: "";
  inset: calc(50% - var(--size) * 0.38);
  border: 0;
  border-radius: 50%;
  background: var(--own);
  opacity: 0.7;
}
.table .board .place[data-hint]:not([data-chosen])::after {
  content: "";
  inset: 2%;
  border: max(3px, var(--cell) * 0.08) dashed var(--hint);
  border-radius: var(--round);
  background: color-mix(in srgb, var(--hint), transparent 80%);
  /* The dark edge shows on any board that the colour does not. */
  box-shadow: 0 0 0 1.5px #14151d, inset 0 0 0 1.5px #14151d;
  opacity: 1;
}
.place[data-winning]::after {
  content: "";
  inset: calc(50% - var(--size) * 0.48);
  border: clamp(2px, var(--cell) * 0.07, 4px) solid #ffb300;
  border-radius: max(var(--round), var(--cell) * 0.08);
  box-shadow: 0 0 0 1px #7a3b00;
}
.place > .item:is([data-chosen], [data-hint]) > .face {
  box-shadow: 0 0 0 3px var(--brass);
}
`;
