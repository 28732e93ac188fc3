/** Turns taps, drags and keys on the table into touches. */

import { useRef } from "preact/hooks";
import { moveFocus } from "../keyboard.js";
import type { Touch } from "../taps.js";

/** How far a pointer must go before it is dragging. */
const DRAG_PX = 8;
/** A second press as soon as this, and as near to the first, is the rest of a double tap. */
const DOUBLE_MS = 400;
const DOUBLE_PX = 20;

/** A finger cannot be sure of a place that is smaller than this, as on a large Go board. */
const FINGER_PX = 26;

export interface How {
  /** Whether it begins a drag, which leaves a piece chosen if it already was. */
  lifts?: boolean;
  /** Whether it may have missed, so that it takes a second to make a move. */
  unsure?: boolean;
}

export interface Touching {
  /** Says whether the touch made a move. */
  onTouch: (touch: Touch, how?: How) => boolean;
  canDrag: (touch: Touch) => boolean;
}

interface Drag {
  touch: Touch;
  face: HTMLElement;
  x: number;
  y: number;
  begun: boolean;
}

type On<E> = E & { currentTarget: HTMLElement };

export function useTouches({ onTouch, canDrag }: Touching) {
  const drag = useRef<Drag | undefined>(undefined);
  const byFinger = useRef(false);
  const pressedByKey = useRef(-Infinity);
  const lastPress = useRef({ x: 0, y: 0, time: -Infinity });

  function isDouble({ clientX, clientY, timeStamp }: MouseEvent): boolean {
    const { x, y, time } = lastPress.current;
    return timeStamp < time + DOUBLE_MS && Math.hypot(clientX - x, clientY - y) < DOUBLE_PX;
  }

  function press(event: On<MouseEvent>, target: Element | null) {
    if (!target || target.matches(".shield")) return;
    lastPress.current = { x: event.clientX, y: event.clientY, time: event.timeStamp };
    const box = target.closest(".place")?.getBoundingClientRect();
    const unsure = byFinger.current && box && Math.max(box.width, box.height) < FINGER_PX;
    if (onTouch(touchAt(target), { unsure })) shield(event.currentTarget, event);
  }

  function putDown() {
    drag.current?.face.classList.remove("dragged");
    drag.current?.face.style.removeProperty("translate");
  }

  return {
    onClick(event: On<MouseEvent>) {
      if (!drag.current?.begun && !isDouble(event)) press(event, event.target as Element);
      drag.current = undefined;
    },
    onPointerDown({ target, clientX: x, clientY: y, button, pointerType }: PointerEvent) {
      byFinger.current = pointerType === "touch";
      const touch = touchAt(target as Element);
      const holder = (target as Element).closest(".place, .group .item");
      const face = [...(holder?.querySelectorAll<HTMLElement>(".face") ?? [])].at(-1);
      const draggable = face && button === 0 && canDrag(touch);
      drag.current = draggable ? { touch, face, x, y, begun: false } : undefined;
    },
    onPointerMove(event: On<PointerEvent>) {
      const held = drag.current;
      if (!held || event.buttons === 0) return;
      const [x, y] = [event.clientX - held.x, event.clientY - held.y];
      if (!held.begun && Math.hypot(x, y) < DRAG_PX) return;
      if (!held.begun) {
        held.begun = true;
        event.currentTarget.setPointerCapture(event.pointerId);
        held.face.classList.add("dragged");
        onTouch(held.touch, { lifts: true });
      }
      held.face.style.translate = `${x}px ${y}px`;
    },
    onPointerUp(event: On<PointerEvent>) {
      const held = drag.current;
      if (!held?.begun) return;
      putDown();
      const root = event.currentTarget.getRootNode() as ShadowRoot;
      const target = root.elementFromPoint(event.clientX, event.clientY);
      // A piece that is put back where it was stays chosen, as after a tap.
      if (target && touchAt(target)[0] !== held.touch[0]) press(event, target);
      setTimeout(() => {
        if (drag.current === held) drag.current = undefined;
      });
    },
    onPointerCancel() {
      putDown();
      drag.current = undefined;
    },
    onKeyDown(event: KeyboardEvent) {
      if (event.key !== "Enter" && event.key !== " ") {
        pressedByKey.current = -Infinity;
        return moveFocus(event);
      }
      event.preventDefault();
      if (event.repeat || event.timeStamp < pressedByKey.current + DOUBLE_MS) return;
      pressedByKey.current = event.timeStamp;
      onTouch(touchAt(event.target as Element));
    },
  };
}

/** The ids under a finger. A place that is one stop stands for all that is on it, top first. */
function touchAt(target: Element): Touch {
  const place = target.closest(".place[data-stop]");
  const parts = [...(place?.querySelectorAll("[data-id]") ?? [])].reverse();
  let part = place ?? target.closest("[data-id]");
  for (; part; part = part.parentElement?.closest("[data-id]") ?? null) parts.push(part);
  return parts.map((each) => each.getAttribute("data-id") ?? "");
}

/** Covers the spot for a moment, since the next turn can come between the taps of a double tap. */
function shield(table: HTMLElement, { clientX, clientY }: MouseEvent): void {
  const { x, y } = table.getBoundingClientRect();
  const cover = Object.assign(document.createElement("span"), { className: "shield" });
  Object.assign(cover.style, { left: `${clientX - x}px`, top: `${clientY - y}px` });
  table.append(cover);
  setTimeout(() => cover.remove(), DOUBLE_MS);
}
