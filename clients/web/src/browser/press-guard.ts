// One rule for every control on every page: a press counts only if the person can have meant it.
//
// So a control rests for a moment when it is under the finger that has just pressed, and when it
// appears, moves or changes its words without being asked to. What a press brings up elsewhere,
// such as the spaces that a picked piece can reach, was expected and is live at once.

const REST_MS = 400;
/** How far the second tap of a double tap may land from the first. */
const FINGER_PX = 20;
/** A control that moves less than this is still where it was aimed at. */
const SHIFT_PX = 10;
const CONTROLS = "button, a[href], summary, [role=button], label:has([type=radio],[type=checkbox])";
/** Marks controls that are made to be pressed in quick succession, and that harm nothing. */
const REPEATABLE = "[data-repeatable]";
/** Marks a region whose last press is still on its way to the server. */
const BUSY = "[aria-busy=true]";

interface Sighting {
  meaning: string;
  x: number;
  y: number;
  liveFrom: number;
  timer?: number;
}

const sightings = new WeakMap<Element, Sighting>();
let lastTap = { x: 0, y: 0, time: -Infinity };
let lastKeyPress = -Infinity;
/** When the person last typed or moved the focus, which shows that they are choosing afresh. */
let lastOtherKey = -Infinity;
let fingerDown: number | undefined;
/** Whether the page is now drawing its immediate answer to the person's own input. */
let answering = false;

export function guardPresses(root: Element): void {
  new MutationObserver(() => survey(!answering)).observe(root, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["aria-label", "aria-disabled", "href", "class", "open"],
  });
  for (const type of ["scroll", "resize"]) addEventListener(type, () => survey(false), true);
  addEventListener("pointerdown", (event) => (fingerDown = event.timeStamp), true);
  addEventListener("pointercancel", () => (fingerDown = undefined), true);
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKeyDown, true);
  addEventListener("input", onOtherKey, true);
}

function onClick(event: MouseEvent): void {
  const [began, control] = [fingerDown, (event.target as Element).closest(CONTROLS)];
  fingerDown = undefined;
  // A click that no finger began comes from a key, which has been judged already.
  if (began === undefined || !control) return;
  if (began < liveFrom(control) || control.closest(BUSY)) {
    drop(event);
    return;
  }
  lastTap = { x: event.clientX, y: event.clientY, time: performance.now() };
  expectAnswer();
  survey(false);
}

function onKeyDown(event: KeyboardEvent): void {
  fingerDown = undefined;
  const { key, timeStamp } = event;
  const target = event.target as Element;
  const presses = key === "Enter" || (key === " " && target.closest(CONTROLS));
  if (!presses || target.closest(REPEATABLE)) {
    onOtherKey(event);
    return;
  }
  const doubled = event.repeat || timeStamp < lastKeyPress + REST_MS;
  const unforeseen = timeStamp < liveFrom(target) && lastOtherKey < liveFrom(target) - REST_MS;
  if (doubled || unforeseen || target.closest(BUSY)) {
    drop(event);
    return;
  }
  lastKeyPress = timeStamp;
  expectAnswer();
}

function onOtherKey(event: Event): void {
  lastOtherKey = event.timeStamp;
  lastKeyPress = -Infinity;
  expectAnswer();
}

const liveFrom = (control: Element) => sightings.get(control)?.liveFrom ?? -Infinity;

function drop(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function expectAnswer(): void {
  answering = true;
  setTimeout(() => (answering = false));
}

/** Notes what each control says and where it is, and rests those that the rule names. */
function survey(unasked: boolean): void {
  const now = performance.now();
  const resting: [Element, Sighting, number][] = [];
  for (const control of document.querySelectorAll(CONTROLS)) {
    if (control.closest(REPEATABLE)) continue;
    const box = control.getBoundingClientRect();
    const seen = { meaning: meaningOf(control), x: box.x + scrollX, y: box.y + scrollY };
    const before = sightings.get(control);
    const changed =
      before?.meaning !== seen.meaning ||
      Math.hypot(before.x - seen.x, before.y - seen.y) > SHIFT_PX;
    const sighting = Object.assign(before ?? { liveFrom: -Infinity }, seen);
    sightings.set(control, sighting);

    const since = changed && unasked ? now : isUnderFinger(box) ? lastTap.time : -Infinity;
    if (since + REST_MS > Math.max(now, sighting.liveFrom)) {
      resting.push([control, sighting, since + REST_MS]);
    }
  }
  // Writing between the measurements would make the browser lay the page out again for each.
  for (const [control, sighting, until] of resting) {
    clearTimeout(sighting.timer);
    sighting.liveFrom = until;
    sighting.timer = setTimeout(() => control.removeAttribute("data-resting"), until - now);
    control.setAttribute("data-resting", "");
  }
}

function meaningOf(control: Element): string {
  const attributes = ["aria-label", "aria-disabled", "href"];
  return [control.textContent, ...attributes.map((name) => control.getAttribute(name))].join("\n");
}

function isUnderFinger({ left, right, top, bottom }: DOMRect): boolean {
  const { x, y } = lastTap;
  return Math.max(left - x, x - right, top - y, y - bottom) < FINGER_PX;
}
