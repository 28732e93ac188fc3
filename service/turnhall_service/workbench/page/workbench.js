/** Follows the workbench's state and shows it. The page keeps nothing that a reload would lose. */

import "/turnhall-board.js";
import { fill, make } from "./dom.js";
import { Observer } from "./observer.js";
import { showSetup } from "./setup.js";

const RETRY_MS = 1000;
const MOST_IN_ONE_ROW = 5;
const PANEL_PX = 324;
const STATUSES = {
  busy: "Waiting for the rules…",
  loading: "Loading…",
  broken: "Save to try again.",
  gone: "The workbench has stopped.",
};

const byId = (id) => document.getElementById(id);
const pageProblems = [];
const unanswered = [];
let state = { status: "loading", problems: [] };
let observers = [];
let boardTag;

/** Says, once the state shows what came of a command, whether it was accepted. */
function send(command) {
  // If the workbench has stopped or is loading, the state says so.
  fetch("/command", { method: "POST", body: JSON.stringify(command) }).catch(() => {});
  return new Promise((resolve) => unanswered.push(resolve));
}

function show() {
  document.body.dataset.status = state.status;
  const reloads = state.loads > 1 ? `Reload ${state.loads - 1}` : "";
  byId("status").textContent = STATUSES[state.status] ?? reloads;
  showProblems();
  if (!state.ruleset) return;
  document.title = `${state.ruleset.title} · Turnhall workbench`;
  byId("title").textContent = state.ruleset.title;
  for (const part of document.querySelectorAll("nav, aside, #observers, header > button")) {
    part.inert = !["ready", "busy"].includes(state.status);
  }
  showSetup(byId("setup"), state, send);
  showControls(state);
  showSteps(state);
  showObservers();
}

function showProblems() {
  const problems = [...state.problems, ...pageProblems];
  const box = ({ text, traceback }) =>
    make("div", {}, make("p", {}, text), traceback ? make("pre", { tabIndex: 0 }, traceback) : "");
  if (!fill(byId("problems"), problems, () => problems.map(box))) return;
  // Python puts the author's line last, except in the stack of a crash or a loop.
  for (const trace of byId("problems").querySelectorAll("pre")) {
    if (trace.textContent.startsWith("Traceback")) trace.scrollTop = trace.scrollHeight;
  }
}

function showControls({ at, playable, steps, timer, outcome, ruleset, observers }) {
  const targets = { first: 0, back: at - 1, forward: at + 1, last: playable };
  for (const [id, count] of Object.entries(targets)) {
    byId(id).disabled = count === at || count < 0 || count > playable;
    byId(id).onclick = () => send({ type: "GoTo", steps: count });
  }
  byId("place").textContent = `${at} of ${steps.length}`;
  byId("play-on").hidden = at === steps.length || !observers.length;
  byId("timer").hidden = !timer;
  byId("timer").textContent = timer ? `Run out “${timer.name}” (${timer.seconds} s)` : "";
  byId("outcome").textContent = outcome ?? "";
  byId("record").hidden = !observers.length;
  byId("record").download = `${ruleset.id}.txt`;
}

function showSteps({ steps, at, playable, observers }) {
  const item = ({ seat, text }, index) => {
    const mover = seat === null ? "" : (observers.find((each) => each.seat === seat)?.name ?? "");
    const button = make("button", { type: "button" }, make("small", {}, mover), text);
    button.disabled = index >= playable;
    button.ariaCurrent = index + 1 === at ? "step" : null;
    button.onclick = () => send({ type: "GoTo", steps: index + 1 });
    return make("li", { className: index === playable ? "stopped" : "" }, button);
  };
  const list = byId("steps");
  if (fill(list, [steps, at, playable], () => steps.map(item))) {
    list.scrollTop = (list.children[at - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
  }
}

function showObservers() {
  const seats = state.observers.map(({ seat }) => seat);
  fill(byId("observers"), [state.ruleset.id, seats], () => {
    observers = seats.map((seat) => new Observer(seat, seats.length - 1, boardTag, send));
    resize(sizeToFit(seats.length));
    return observers.map(({ panel }) => panel);
  });
  for (const [index, each] of observers.entries()) each.show(state.observers[index], state);
}

/** Returns the percentage at which the panels fit in one row or, if they are many, in two. */
function sizeToFit(panels) {
  const [columns, least] = panels > MOST_IN_ONE_ROW ? [Math.ceil(panels / 2), 50] : [panels, 70];
  const percent = (100 * byId("observers").clientWidth) / (columns * PANEL_PX);
  return Math.max(least, Math.min(100, Math.floor(percent / 5) * 5));
}

function resize(percent) {
  byId("size").value = percent;
  document.documentElement.style.fontSize = `${percent}%`;
}

/** Returns the tag of the game's own element, if it has one that loads. */
async function defineBoard({ element }) {
  if (element) {
    try {
      customElements.define("game-board", class extends (await import(element)).default {});
      return "game-board";
    } catch (error) {
      report("The game's board.js failed to load", error);
    }
  }
  return "turnhall-board";
}

function report(what, error) {
  const text = `${what}: ${error}`;
  if (pageProblems.some((each) => each.text === text)) return;
  pageProblems.push({ text, traceback: error?.stack });
  showProblems();
}

async function follow() {
  let files;
  for (;;) {
    try {
      state = await (await fetch(`/state?seen=${state.version}`)).json();
    } catch {
      state = { ...state, status: "gone", version: undefined };
    }
    files ??= state.files;
    // A page can drop neither an element that it has defined nor a picture that it has shown.
    if (state.files && state.files !== files) return location.reload();
    if (state.ruleset) boardTag ??= await defineBoard(state.ruleset);
    try {
      show();
    } catch (error) {
      report("The board failed", error);
    }
    if (state.status !== "busy") for (const answer of unanswered.splice(0)) answer(!state.refused);
    if (state.status === "gone") await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

addEventListener("error", ({ error }) => error && report("The board failed", error));
byId("size").oninput = ({ target }) => resize(target.value);
byId("play-on").onclick = () => send({ type: "PlayOn" });
byId("timer").onclick = () => send({ type: "Act", text: "timer" });
follow();
