// Signs in, and shows the match that the address names.

import { Client } from "turnhall";
import { followGames, offerChallenges } from "./games.js";
import { $, attempt, onSubmit } from "./page.js";
import { freshJwt, isSignedIn, signIn, signOut } from "./sign-in.js";
import { followTable } from "./table.js";

const server = new URL(import.meta.resolve("turnhall")).origin;
const hall = new Client(server, { credential: freshJwt });
let watching;

function openTable() {
  const id = location.hash.slice(1);
  watching?.abort();
  watching = new AbortController();
  $("#table").hidden = !id;
  if (id) attempt(() => followTable(hall, id, watching.signal));
}

async function start() {
  const [{ user }, { rulesets }] = await Promise.all([hall.getUser(), hall.listRulesets()]);
  $("#me").textContent = user.name;
  $("main").hidden = false;
  offerChallenges(hall, user, rulesets);
  addEventListener("hashchange", openTable);
  openTable();
  await followGames(hall, rulesets);
}

onSubmit($("#sign-in"), async ({ person }) => {
  await signIn(person);
  location.reload();
});

$("#sign-out").onclick = () => {
  signOut();
  location.assign(location.pathname);
};

$("#sign-in").hidden = isSignedIn();
$("#sign-out").hidden = !isSignedIn();
if (isSignedIn()) attempt(start);
