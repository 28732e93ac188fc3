/** Shows what changed between two scenes: items slide, turn over, drop in or appear. */

const SLIDE = { duration: 260, easing: "cubic-bezier(.3, 0, .2, 1)" };

interface Sighting {
  face: HTMLElement;
  id: string;
  look: string;
  faceDown: boolean;
  x: number;
  y: number;
}

type Likeness = (before: Sighting, after: Sighting) => boolean;

/** An id that the game left out is made of its holder's and a number, and follows nothing. */
const isMadeUp = (id: string) => /\/\d+$/.test(id);

/** The ways to tell that two sightings are of one item, the surest first. */
const SAME_ITEM: Likeness[] = [
  (a, b) => a.id === b.id && !isMadeUp(a.id),
  (a, b) => a.id === b.id && a.look === b.look,
  (a, b) => a.look === b.look && isMadeUp(a.id) && isMadeUp(b.id),
  (a, b) => a.id === b.id,
  (a, b) => a.faceDown && b.face.matches(".card"),
];

/** Calls `draw`, and animates the difference that it makes. */
export function animateChange(root: ShadowRoot, draw: () => void): void {
  const animate = motionFrom(root);
  draw();
  animate();
}

/** Call this before drawing and its result after, to animate the difference. */
export function motionFrom(root: ShadowRoot): () => void {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return () => {};
  const gone = new Set(sightings(root));
  return () => animateFrom(gone, root);
}

function animateFrom(gone: Set<Sighting>, root: ShadowRoot): void {
  const come = new Set(sightings(root));
  for (const same of SAME_ITEM) {
    for (const after of come) {
      const [before] = [...gone]
        .filter((each) => same(each, after))
        .sort((a, b) => distance(a, after) - distance(b, after));
      if (!before) continue;
      gone.delete(before);
      come.delete(after);
      move(before, after);
    }
  }
  for (const { face } of come) enter(face);
}

/** Where each item lies on the table, whatever it is in the middle of doing. */
function sightings(root: ShadowRoot): Sighting[] {
  const origin = root.host.getBoundingClientRect();
  return [...root.querySelectorAll<HTMLElement>(".piece, .card, .die")].map((face) => {
    const { x, y } = (face.parentElement as Element).getBoundingClientRect();
    const { item: id = "", look = "" } = face.dataset;
    return { face, id, look, faceDown: face.matches(".down"), x: x - origin.x, y: y - origin.y };
  });
}

const distance = (a: Sighting, b: Sighting) => Math.hypot(a.x - b.x, a.y - b.y);

function move(before: Sighting, after: Sighting): void {
  if (distance(before, after) > 2) {
    const translate = [`${before.x - after.x}px ${before.y - after.y}px`, "0 0"];
    after.face.animate({ translate, zIndex: [5, 5] }, SLIDE);
  }
  if (before.look !== after.look) after.face.animate({ scale: ["0 1", "1 1"] }, SLIDE);
}

function enter(face: HTMLElement): void {
  const frame = face.closest(".holes .spread")?.parentElement;
  if (frame) {
    const fall = face.getBoundingClientRect().y - frame.getBoundingClientRect().y;
    face.animate({ translate: [`0 ${-fall}px`, "0 0"] }, { ...SLIDE, easing: "ease-in" });
  } else face.animate({ opacity: [0, 1], scale: [1.3, 1] }, { ...SLIDE, duration: 180 });
}
