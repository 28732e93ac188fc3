/** Makes an element. A child that is a string stays text, whatever the game has put in it. */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const drawn = new WeakMap();

/** Fills an element only if `data` has changed, so that a bot's move disturbs no typing. */
export function fill(element, data, children) {
  const key = JSON.stringify(data);
  if (drawn.get(element) === key) return false;
  drawn.set(element, key);
  element.replaceChildren(...children());
  return true;
}
