/** The panel of one seat, or of the spectator. */

import { fromBinary, MoveSchema, toBinary, UpdateSchema } from "/turnhall.js";
import { fill, make } from "./dom.js";

const AGAINST_BOTS = "*";

export class Observer {
  panel = document.getElementById("observer").content.firstElementChild.cloneNode(true);
  #board;
  #update;

  constructor(seat, seats, boardTag, send) {
    const play = (move) => {
      const bytes = toBinary(MoveSchema, move);
      return send({ type: "Play", seat, move: btoa(String.fromCharCode(...bytes)) });
    };
    this.#board = make(boardTag);
    this.#board.addEventListener("move", (event) => {
      const accepted = play(event.detail);
      event.waitUntil?.(accepted);
    });
    this.#part(".board").append(this.#board);
    this.#part(".bot").onchange = ({ target: { value } }) => {
      if (value !== AGAINST_BOTS) return send({ type: "SetBot", seat, bot: value });
      send({ type: "SetBot", seat, bot: "" });
      for (let other = 0; other < seats; other++) {
        if (other !== seat) send({ type: "SetBot", seat: other, bot: "best" });
      }
    };
    this.#part(".resign").onclick = () => send({ type: "Act", text: `resign ${seat}` });
    this.#part(".timeout").onclick = () => send({ type: "Act", text: `timeout ${seat}` });
    this.#part("form.for-seats").onsubmit = async (event) => {
      event.preventDefault();
      const [input] = event.target.elements;
      if (await play({ $typeName: MoveSchema.typeName, notation: input.value })) input.value = "";
    };
    this.panel.classList.toggle("spectator", seat === null);
  }

  show(observer, { ruleset, at, outcome, status }) {
    const { name, seat, events, waitedFor, mayMove, forfeited } = observer;
    this.panel.ariaLabel = name;
    this.panel.classList.toggle("waited-for", Boolean(waitedFor));
    const numbered = seat === null || name === `Seat ${seat}`;
    this.#part("h2").textContent = numbered ? name : `${name} (${seat})`;
    const turn = waitedFor ? "to move" : mayMove ? "may move" : "";
    this.#part(".turn").textContent = forfeited ? "forfeited" : turn;
    this.#part(".no-scene").hidden = !observer.lacksScene;
    this.#part("details pre").textContent = JSON.stringify(observer.view, null, 1);

    const bot = this.#part(".bot");
    fill(bot, ruleset.bots, () => [
      new Option("You", ""),
      new Option("You, against bots", AGAINST_BOTS),
      ...ruleset.bots.map((each) => new Option(`Bot: ${each.name}`, each.name)),
    ]);
    if (status !== "busy") bot.value = observer.bot ?? "";
    for (const control of this.#part("form.for-seats").elements) {
      control.disabled = Boolean(outcome || forfeited);
    }

    const list = this.#part(".events");
    const item = ({ step, text }) => make("li", { className: step === at ? "latest" : "" }, text);
    if (fill(list, [events, at], () => events.map(item))) list.scrollTop = list.scrollHeight;

    if (observer.update !== this.#update) {
      this.#update = observer.update;
      this.#board.palette = ruleset.palette;
      const bytes = Uint8Array.from(atob(observer.update), (char) => char.charCodeAt(0));
      const { match } = fromBinary(UpdateSchema, bytes);
      // The text board has a field of its own.
      this.#part("input").hidden = !(match.scene || ruleset.element);
      this.#board.match = match;
    }
  }

  #part(selector) {
    return this.panel.querySelector(`:scope > ${selector}, :scope > :not(.board) ${selector}`);
  }
}
