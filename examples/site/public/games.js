// Challenges, and the list of the user's games, which their own feed keeps current.

import { MatchStatus } from "turnhall";
import { $, attempt, element, ignoreDoubleTaps, onSubmit } from "./page.js";
import { externalIdOf } from "./sign-in.js";

export function offerChallenges(hall, me, rulesets) {
  const forTwo = rulesets.filter(({ minSeats, maxSeats }) => minSeats <= 2 && maxSeats >= 2);
  $("#challenge select").append(...forTwo.map(({ id, title }) => new Option(title, id)));
  onSubmit($("#challenge"), ({ game, rival }) =>
    // An external id with no name reserves the seat, even if its owner has never signed in.
    hall.createMatch(game, [me, { externalId: externalIdOf(rival) }]),
  );
}

/** The feed starts with all of the user's matches, and goes on with each change to them. */
export async function followGames(hall, rulesets, onConnection) {
  const titles = new Map(rulesets.map(({ id, title }) => [id, title]));
  const rows = new Map();
  ignoreDoubleTaps($("#games"));
  for await (const { changes } of hall.watchChanges({ onConnection })) {
    for (const game of changes) {
      const old = rows.get(game.id);
      if (game.deleted) {
        old?.remove();
        rows.delete(game.id);
        continue;
      }
      const fresh = row(hall, game, titles.get(game.ruleset) ?? game.ruleset);
      rows.set(game.id, fresh);
      if (old) old.replaceWith(fresh);
      else $("#games").prepend(fresh);
    }
  }
}

/** Until a challenge is accepted, its seat has only the external id that the challenger typed. */
export const nameOf = ({ name, externalId }) => name || externalId;

/** Says how a match or its summary stands for the user. */
export function standing({ status, outcome, players, seat, toMove }) {
  if (outcome) return outcome.text;
  if (status === MatchStatus.WAITING) {
    return players[seat]?.reserved ? "You are challenged" : "Waiting for an answer";
  }
  if (toMove.includes(seat)) return "Your move";
  return `Waiting for ${toMove.map((each) => players[each].name).join(", ") || "the game"}`;
}

function row(hall, game, title) {
  const { id, players, seat, status, toMove } = game;
  const rival = players.map(nameOf).find((name, each) => each !== seat && name);
  const heading = element("b", {}, rival ? `${title} with ${rival}` : title);
  const link = element("a", { href: `#${id}` }, heading, element("small", {}, standing(game)));
  const item = element("li", { className: toMove.includes(seat) ? "due" : "" }, link);
  const addButton = (label, className, action) =>
    item.append(element("button", { className, onclick: () => attempt(action) }, label));

  if (status !== MatchStatus.WAITING) return item;
  const challenged = players[seat].reserved;
  if (challenged) {
    link.removeAttribute("href");
    addButton("Accept", "", async () => {
      await hall.joinMatch(id);
      location.hash = id;
    });
  }
  addButton(challenged ? "Decline" : "Withdraw", "quiet", () => hall.leaveMatch(id));
  return item;
}
