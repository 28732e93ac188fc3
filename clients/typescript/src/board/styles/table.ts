/** The table, and the rows, fans and piles on it. */

export const table = `
.table {
  --height: var(--turnhall-height, max(22rem, 100svh - 10rem));
  --scale: 1;
  /* No usual board or seat has this colour. */
  --hint: #ff8ae6;
  position: relative;
  isolation: isolate;
  display: flex;
  flex-direction: column;
  gap: calc(0.8rem * var(--scale) * var(--scale));
  justify-content: space-between;
  min-height: min(12rem, var(--height));
  max-height: var(--height);
  padding: clamp(0.6rem, 2.5cqi, 1.4rem);
  border-radius: 1.1rem;
  background: var(--felt);
  box-shadow: inset 0 0 0 1px #e9c37426, 0 14px 30px -18px #2b1a0580;
  color: var(--cream);
  line-height: 1.2;
  user-select: none;
  -webkit-user-select: none;
  -webkit-tap-highlight-color: transparent;
  touch-action: manipulation;
  &.with-board {
    gap: 0.45rem;
    min-height: 0;
    padding: clamp(0.4rem, 2cqi, 1.1rem);
  }
  &:has(> .band:only-child) {
    justify-content: center;
  }
  /* See fit.ts. */
  &.sparse[data-fit="roomy"]:not(.with-board) {
    --scale: 1.2;
  }
  &[data-fit="snug"] {
    --scale: 0.86;
  }
  &:is([data-fit="tight"], [data-fit="overgrown"]) {
    --scale: 0.74;
  }
  &[data-fit="overgrown"] {
    max-height: none;
  }
  font-size: calc(1rem * (0.5 + var(--scale) / 2));
}
.shield {
  position: absolute;
  z-index: 9;
  width: 40px;
  height: 40px;
  margin: -20px;
  border-radius: 50%;
}
[data-target],
[data-start] {
  cursor: pointer;
}
[data-stop] {
  outline: none;
}
[data-stop]:focus-visible:not(.group .item),
.group .item:focus-visible > .face {
  outline: 3px solid #9cc0ff;
  box-shadow: 0 0 0 5px #14151d;
}

.band,
.seat {
  display: flex;
  flex-wrap: wrap;
  gap: calc(0.4rem * var(--scale)) calc(0.9rem * var(--scale));
  justify-content: center;
  min-width: 0;
  max-width: 100%;
}
.band {
  --size: calc(clamp(3.3rem, 11cqi, 4.6rem) * var(--scale));
  flex: none;
  justify-content: space-evenly;
  gap: 0.5rem;
  &.far {
    --size: calc(clamp(2.2rem, 7cqi, 3.2rem) * var(--scale));
    align-items: start;
  }
  /* Three rivals share a line, and what each has wraps within its third. */
  &.far:has(.seat:nth-child(3)) .seat {
    flex: 0 1 calc(33.3% - 0.4rem);
    font-size: 0.88em;
  }
  &.near {
    --size: clamp(3.3rem * (0.4 + 0.6 * var(--scale)), 11cqi * var(--scale), 4.6rem);
  }
  .with-board & {
    --size: calc(clamp(2.3rem, 7cqi, 2.8rem) * var(--scale));
  }
}
.near > .seat {
  flex: 1;
}
.zone {
  position: relative;
  display: flex;
  flex-direction: column;
  gap: 0.3rem;
  align-items: center;
  max-width: 100%;
  border-radius: 0.6rem;
}
.group {
  justify-content: start;
  .with-board &,
  .near &:not(:has(.card, .vacant)) {
    flex-flow: row wrap;
    gap: 0.2rem 0.5rem;
    justify-content: center;
  }
  /* A sentence, or the player's hand, has a line to itself. */
  .middle &:has(.item:only-child > .text),
  .table:not(.with-board) .near &:has(.fan) {
    flex-basis: 100%;
  }
  &:is([data-last], [data-winning]) {
    background: #e9c37424;
    box-shadow: 0 0 0 0.25rem #e9c37424;
  }
}
.whole {
  position: absolute;
  inset: -0.25rem;
  border: 2px dashed var(--cream);
  border-radius: 0.7rem;
  pointer-events: none;
  &:is([data-chosen], [data-hint]) {
    border: 3px solid var(--brass);
  }
}
.heading {
  display: flex;
  gap: 0.35em;
  align-items: center;
  max-width: 100%;
  color: #d9d3e6;
  font-size: 0.82em;
  font-weight: 600;
  text-align: center;
  overflow-wrap: anywhere;
}
.items {
  position: relative;
  display: flex;
  flex-wrap: wrap;
  gap: 0.3rem;
  align-items: center;
  justify-content: center;
  max-width: 100%;
}
.vacant {
  width: var(--size);
  height: calc(var(--size) * 1.4);
  border: 1.5px dashed #fff6e440;
  border-radius: calc(var(--size) * 0.11);
  .with-board & {
    height: var(--size);
  }
}
.group .item {
  display: flex;
  min-width: 0;
  &:has(.piece, .die) {
    --size: calc(clamp(2.5rem, 7cqi, 3rem) * var(--scale));
  }
  &:has(.caption) {
    margin-bottom: 0.95em;
  }
  &:has(.caption):not(:has(.card)) {
    justify-content: center;
    min-width: min(var(--caption) * 0.42em, 6.8em);
  }
  &[data-start] {
    touch-action: pan-x;
  }
  > .face {
    transition: transform 0.12s;
  }
  &[data-target] > :not(.card) {
    box-shadow: 0 0 0 2px #fff6e4b0;
  }
  &[data-last] > .face {
    box-shadow: 0 0 0 2px #171c38, 0 0 0 4px #e9c374a0;
  }
  &[data-winning] > .face {
    box-shadow: 0 0 0 3px var(--brass), 0 0 1rem 3px var(--brass);
  }
  &[data-hint] > .face {
    outline: 3px dashed var(--hint);
    outline-offset: 1px;
    transform: translateY(-0.3rem);
  }
  &[data-chosen] > .face {
    box-shadow: 0 0 0 3px var(--brass), 0 0.3rem 0.6rem #0008;
    transform: translateY(-0.6rem);
  }
}
.prompting .group .item[data-target] > .face {
  box-shadow: 0 0 0 3px var(--brass), 0 0 0.8rem 3px var(--brass);
}
/* A picture may be all that tells what a card does. */
.items.few:has(.card img) {
  --size: calc(clamp(4.2rem, 13cqi, 5.5rem) * var(--scale) * var(--scale));
  .table:not(.with-board) & {
    --size: calc(clamp(4.6rem, 15cqi, 6.5rem) * var(--scale));
  }
}
.offering .item:not([data-target], [data-chosen]) > .card {
  filter: brightness(0.62) saturate(0.7);
}
.fan:has(.card) {
  --step: calc(var(--size) * 0.64);
  display: grid;
  grid-template-columns: repeat(var(--count), minmax(0, var(--step)));
  gap: 0.4rem 0;
  /* The last card hangs over its column, and the more so in a crowded hand. */
  padding-right: max(var(--size) - var(--step), var(--size) * 0.52);
  .near &:not(.hidden) {
    margin-top: 0.4rem;
  }
  &:has(.words) {
    --step: calc(var(--size) * 1.06);
    padding: 0;
  }
  &.hidden:not(.offering) {
    --step: calc(var(--size) * min(0.4, 1.5 / var(--count)));
  }
  @container frame (width < 36rem) {
    :is([data-fit="roomy"], [data-fit="overgrown"]) &:is(.offering, :not(.hidden)) {
      grid-template-columns: repeat(var(--columns), minmax(0, var(--step)));
    }
    &:has(.words) {
      display: flex;
      gap: 0.3rem;
    }
  }
}
.pile.deep .card {
  box-shadow: 2px 2px 0 #cfc4ae, 4px 4px 0 #9d937f, 4px 5px 6px #0008;
}
@media (prefers-reduced-motion: reduce) {
  .group .item > .face {
    transition: none;
  }
}
`;
