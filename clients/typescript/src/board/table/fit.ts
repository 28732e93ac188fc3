/** Makes cards and words smaller, step by step, until the table is no taller than it may be. */

import type { RefObject } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";

/** At the last step the table gives up, and grows. */
const STEPS = ["roomy", "snug", "tight", "overgrown"];

export function useFit(table: RefObject<HTMLElement | null>): void {
  // It never loosens between moves, or the table would change size under the player's finger.
  useLayoutEffect(() => tighten(table.current));
  useEffect(() => {
    let width = table.current?.clientWidth;
    const watcher = new ResizeObserver(() => {
      if (!table.current || table.current.clientWidth === width) return;
      width = table.current.clientWidth;
      requestAnimationFrame(() => tighten(table.current, STEPS[0]));
    });
    if (table.current) watcher.observe(table.current);
    return () => watcher.disconnect();
  }, [table]);
}

function tighten(table: HTMLElement | null, from = table?.dataset.fit ?? STEPS[0]): void {
  if (!table) return;
  for (const step of STEPS.slice(STEPS.indexOf(from as string))) {
    table.dataset.fit = step;
    const last = [...table.children].filter((each) => each.matches(".band, .zone")).at(-1);
    if (!(last instanceof HTMLElement)) return;
    if (last.offsetTop + last.offsetHeight <= table.clientHeight - 3) return;
  }
}
