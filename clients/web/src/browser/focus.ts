import { useLayoutEffect } from "preact/hooks";

let usingKeys = false;
let focused: Element | undefined;
addEventListener("keydown", () => (usingKeys = true), true);
addEventListener("pointerdown", () => (usingKeys = false), true);
addEventListener("focusin", (event) => (focused = event.target as Element));

/**
 * A move often removes the very button that made it. Hand the keyboard on to the element marked
 * `data-focus`, so that nobody has to tab from the top of the page again.
 */
export function useKeptFocus(): void {
  useLayoutEffect(() => {
    const lost = focused && !focused.isConnected && document.activeElement === document.body;
    const next = lost ? document.querySelector<HTMLElement>("[data-focus]") : null;
    // After a tap, to focus a text box would raise the on-screen keyboard.
    if (usingKeys || !(next instanceof HTMLInputElement))
      next?.focus({ preventScroll: !usingKeys });
  });
}
