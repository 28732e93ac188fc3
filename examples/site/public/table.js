// One match: its board, who is there, and its chat. A single watch brings all three.

import { EventKind, MatchStatus } from "turnhall";
import "turnhall/board";
import { nameOf, standing } from "./games.js";
import { $, attempt, element, onSubmit } from "./page.js";

/** Shows a match until `signal` aborts. */
export async function followTable(hall, id, signal) {
  const board = element("turnhall-board");
  board.addEventListener("move", (event) => {
    const seenRevision = board.match.revision;
    event.waitUntil(attempt(() => hall.makeMove(id, event.detail, { seenRevision })));
  });
  $("turnhall-board").replaceWith(board);
  for (const part of ["#players", "#status", "#messages"]) $(part).replaceChildren();
  onSubmit($("#say"), ({ text }) => hall.say(id, text));

  let present = [];
  const wanted = { withScene: true, withPresence: true, afterMessage: 0, stayOn: true, signal };
  for await (const { match, events, presence, messages } of hall.watchMatch(id, wanted)) {
    if (board.match && events.some(({ kind }) => kind === EventKind.FORGOTTEN)) break;
    if (match) {
      board.match = match;
      board.hidden = match.status === MatchStatus.WAITING;
      $("#status").textContent = standing(match);
    }
    if (presence) present = presence.seats;
    if (board.match) showPlayers(board.match.players, present);
    for (const message of messages) showMessage(message);
  }
  // Somebody has had their name and messages erased, so read the match again.
  if (!signal.aborted) await followTable(hall, id, signal);
}

function showPlayers(players, present) {
  const items = players.map((player, seat) => {
    const state = present.includes(seat) ? "here" : "away";
    const who = element("b", {}, nameOf(player) || "Your rival");
    return element("li", { className: state }, who, " ", element("small", {}, state));
  });
  $("#players").replaceChildren(...items);
}

function showMessage({ name, text }) {
  const log = $("#messages");
  log.append(element("p", {}, element("b", {}, name), " ", element("bdi", {}, text)));
  log.scrollTop = log.scrollHeight;
}
