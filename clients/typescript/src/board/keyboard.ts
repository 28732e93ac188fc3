/** A zone is one tab stop, and the arrow keys move within it. */

const STOP = "[data-stop]";
const DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const stopsIn = (part: Element | null | undefined) => [
  ...(part?.querySelectorAll<HTMLElement>(STOP) ?? []),
];

/** Gives each zone a tab stop: where the focus last was, or else the first thing to tap. */
export function placeTabStops(table: Element): void {
  for (const zone of table.querySelectorAll(".zone")) {
    const stops = stopsIn(zone);
    const target = stops.find((stop) => stop.hasAttribute("data-target"));
    const visited = stops.find((stop) => stop.hasAttribute("data-visited"));
    const entry = visited ?? target ?? (zone.matches(".board") ? stops[0] : undefined);
    for (const stop of stops) {
      const index = stop === entry ? "0" : "-1";
      if (stop.getAttribute("tabindex") !== index) stop.setAttribute("tabindex", index);
    }
  }
}

/** Moves the focus to the nearest stop that way. Page Down and Up go through the things to tap. */
export function moveFocus(event: KeyboardEvent): void {
  const from = (event.target as Element).closest<HTMLElement>(STOP);
  const direction = DIRECTIONS[event.key];
  const stops = stopsIn(from?.closest(direction ? ".zone" : ".table"));
  if (!from || !(direction || event.key === "PageDown" || event.key === "PageUp")) return;
  event.preventDefault();
  if (event.key === "PageUp") stops.reverse();
  const at = stops.indexOf(from);
  const onward = [...stops.slice(at + 1), ...stops.slice(0, at)];
  const to = direction
    ? nearest(from, onward, direction)
    : onward.find((stop) => stop.hasAttribute("data-target"));
  if (!to) return;
  for (const stop of stopsIn(to.closest(".zone"))) {
    stop.toggleAttribute("data-visited", stop === to);
    stop.tabIndex = stop === to ? 0 : -1;
  }
  to.focus();
}

function nearest(from: Element, stops: HTMLElement[], [right, down]: [number, number]) {
  const start = centreOf(from);
  const ahead = stops.flatMap((stop) => {
    const end = centreOf(stop);
    const [x, y] = [end.x - start.x, end.y - start.y];
    const [along, aside] = [x * right + y * down, Math.abs(x * down + y * right)];
    return along > 2 ? [{ stop, cost: along + 2.5 * aside }] : [];
  });
  return ahead.sort((a, b) => a.cost - b.cost)[0]?.stop;
}

function centreOf(element: Element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * A move often removes the very card or button that made it. Call this before drawing and its result
 * after, to hand the keyboard on, so that nobody has to tab from the top of the page again.
 */
export function focusKeeper(root: ShadowRoot): () => void {
  const find = (selector: string) => root.querySelector<HTMLElement>(selector);
  const before = root.activeElement;
  if (!before?.matches(":focus-visible")) return () => {};
  const wasAsking = find(".asked");
  return () => {
    // A question takes the keyboard, unless the move could also go on.
    if (!wasAsking && !find("[data-target]") && find(".asked")) find(".asked button")?.focus();
    else if (!before.isConnected || before.matches(".frame")) {
      const typing = before.matches("input") ? find(".controls input") : null;
      const next = typing ?? find(`${STOP}[data-target]`) ?? find(".controls button");
      (next ?? find(".frame"))?.focus({ preventScroll: true });
    }
  };
}
