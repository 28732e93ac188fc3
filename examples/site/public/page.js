// Small helpers for the document.

export const $ = (selector) => document.querySelector(selector);

/** Makes an element. A child that is a string stays text, so names and messages are safe here. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Runs an action and shows its failure. It resolves to whether the action worked. */
export async function attempt(action) {
  $("#notice").textContent = "";
  try {
    await action();
    return true;
  } catch (error) {
    if (error.name !== "AbortError") $("#notice").textContent = error.message;
    return false;
  }
}

/** Drops a tap that comes right after another, since a different row may be under it by then. */
export function ignoreDoubleTaps(list) {
  let last = -Infinity;
  const guard = (event) => {
    if (event.timeStamp - last < 500) {
      event.preventDefault();
      event.stopPropagation();
    }
    last = event.timeStamp;
  };
  list.addEventListener("click", guard, { capture: true });
}

/** Gives a form's values to an action, and keeps the form from being sent twice meanwhile. */
export function onSubmit(form, action) {
  const button = form.querySelector("button");
  form.onsubmit = async (event) => {
    event.preventDefault();
    const values = Object.fromEntries(new FormData(form));
    const input = form.querySelector("input");
    button.disabled = true;
    const worked = await attempt(() => action(values));
    if (worked && input.value === values[input.name]) input.value = "";
    button.disabled = false;
  };
}
