// One rule for every control of the board and of the web page: a press counts only if the person can have meant it.
//
// So a control rests for a moment when it is under the finger that has just pressed, and when it
// appears, moves or changes its words without being asked to. What a press brings up elsewhere,
// such as the spaces that a picked piece can reach, was expected and is live at once.
// What may be pressed again and again, and a field, rests only if it has slid under that finger.

const REST_MS = 400;
/** How far the second tap of a double tap may land from the first. */
const FINGER_PX = 20;
/** A control that moves less than this is still where it was aimed at. */
const SHIFT_PX = 10;
const CONTROLS = "button, a[href], summary, [role=button], label:has([type=radio],[type=checkbox])";
const FIELDS = "label, input, select";
/** Marks controls that are made to be pressed in quick succession, and that harm nothing. */
const REPEATABLE = "[data-repeatable], [data-guards-itself]";
/** Marks a region that guards its own presses, and rests as one after a press from outside. */
const REGION = "[data-guards-itself]";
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
const roots = new Set<Element | ShadowRoot>();
let lastTap = { x: 0, y: 0, time: -Infinity, control: null as Element | null };
/** Where on the screen everything near the last tap was, before the tap took effect. */
let nearLastTap = new Map<Element, DOMRect>();
let lastKeyPress = -Infinity;
/** When the person last typed or moved the focus, which shows that they are choosing afresh. */
let lastOtherKey = -Infinity;
let fingerDown: number | undefined;
/** Whether the page is now drawing its immediate answer to the person's own input. */
let answering = false;

/** Guards the controls under `root`, and returns the function that stops. */
export function guardPresses(root: Element | ShadowRoot): () => void {
  const changes = new MutationObserver(() => survey(!answering));
  changes.observe(root, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["aria-label", "aria-disabled", "href", "class", "open"],
  });
  roots.add(root);
  // However many roots there are, a listener is added only once.
  for (const [type, listener] of LISTENERS) addEventListener(type, listener as EventListener, true);
  return () => {
    changes.disconnect();
    roots.delete(root);
  };
}

const LISTENERS = Object.entries({
  scroll: () => survey(false),
  resize: () => survey(false),
  pointerdown: (event: Event) => (fingerDown = event.timeStamp),
  pointercancel: () => (fingerDown = undefined),
  click: onClick,
  keydown: onKeyDown,
  input: onOtherKey,
});

/** What was pressed, even inside a board. The rest of somebody else's page is left alone. */
function targetOf(event: Event): Element | undefined {
  const path = event.composedPath();
  return [...roots].some((root) => path.includes(root)) ? (path[0] as Element) : undefined;
}

function onClick(event: MouseEvent): void {
  const [began, control] = [fingerDown, targetOf(event)?.closest(CONTROLS)];
  fingerDown = undefined;
  // A click that no finger began comes from a key, which has been judged already.
  if (began === undefined || !control) return;
  if (began < liveFrom(control.closest(REGION) ?? control) || control.closest(BUSY)) {
    drop(event);
    return;
  }
  lastTap = { x: event.clientX, y: event.clientY, time: performance.now(), control };
  const boxes = guarded().map((each) => [each, each.getBoundingClientRect()] as const);
  nearLastTap = new Map(boxes.filter(([, box]) => isUnderFinger(box)));
  expectAnswer();
  survey(false);
}

function onKeyDown(event: KeyboardEvent): void {
  fingerDown = undefined;
  const { key, timeStamp } = event;
  const target = targetOf(event);
  if (!target) return;
  const presses = key === "Enter" || (key === " " && target.closest(CONTROLS));
  if (!presses || target.closest(REPEATABLE)) {
    onOtherKey(event);
    return;
  }
  const doubled = event.repeat || timeStamp < lastKeyPress + REST_MS;
  const live = target.matches(CONTROLS) ? liveFrom(target) : -Infinity;
  const unforeseen = timeStamp < live && lastOtherKey < live - REST_MS;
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

/** A region stands for all that is in it. */
const guarded = () =>
  [...roots]
    .flatMap((root) => [...root.querySelectorAll(`${CONTROLS}, ${FIELDS}, ${REGION}`)])
    .filter((each) => !each.parentElement?.closest(REGION));

/** Notes what each control says and where it is, and rests those that the rule names. */
function survey(unasked: boolean): void {
  const now = performance.now();
  const resting: [Element, Sighting, number][] = [];
  for (const control of guarded()) {
    const region = control.matches(REGION);
    const lenient = region
      ? control.contains(lastTap.control)
      : control.closest(REPEATABLE) || !control.matches(CONTROLS);
    if (lenient && (control === lastTap.control || now > lastTap.time + REST_MS)) continue;
    const box = control.getBoundingClientRect();
    if (lenient && !hasSlidUnderFinger(control, box)) continue;
    const seen = {
      meaning: region ? "" : meaningOf(control),
      x: box.x + scrollX,
      y: box.y + scrollY,
    };
    const before = sightings.get(control);
    const changed =
      before?.meaning !== seen.meaning ||
      Math.hypot(before.x - seen.x, before.y - seen.y) > SHIFT_PX;
    const sighting = Object.assign(before ?? { liveFrom: -Infinity }, seen);
    sightings.set(control, sighting);

    const since =
      changed && unasked && !region && !lenient
        ? now
        : isUnderFinger(box)
          ? lastTap.time
          : -Infinity;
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

function hasSlidUnderFinger(control: Element, box: DOMRect): boolean {
  const before = nearLastTap.get(control);
  const stayed = before && Math.hypot(before.x - box.x, before.y - box.y) <= SHIFT_PX;
  return !stayed && isUnderFinger(box);
}

function isUnderFinger({ left, right, top, bottom }: DOMRect): boolean {
  const { x, y } = lastTap;
  return Math.max(left - x, x - right, top - y, y - bottom) < FINGER_PX;
}
