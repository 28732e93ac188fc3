// Signs in, and shows the match that the address names.

import { Client } from "turnhall";
import { followGames, offerChallenges } from "./games.js";
import { $, attempt, onSubmit } from "./page.js";
import { freshJwt, isSignedIn, signIn, signOut } from "./sign-in.js";
import { followTable } from "./table.js";

const FAREWELLS = {
  BANNED: "You are signed out, because this account has been banned.",
  CREDENTIAL_INVALID: "You are signed out, because your account was erased or your sign-in ended.",
};

const server = new URL(import.meta.resolve("turnhall")).origin;
const hall = new Client(server, {
  credential: freshJwt,
  // Renew only a JWT that has expired. A fresh one would make a forgotten user's account anew.
  onRetry(error) {
    if (error.reason === "CREDENTIAL_INVALID") throw error;
  },
});
let watching;

/** Goes back to sign-in by loading the page again, so that nothing of the user's stays on it. */
function leave(farewell = "") {
  signOut();
  sessionStorage.setItem("farewell", farewell);
  location.assign(location.pathname);
}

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
  await followGames(hall, rulesets, async (connected) => {
    $("#offline").hidden = connected;
    // Somebody who was forgotten while the page was offline comes back as a new user.
    const now = connected && (await hall.getUser().catch(() => null));
    if (now && now.user.id !== user.id) leave(FAREWELLS.CREDENTIAL_INVALID);
  });
}

/** The user's feed is always open, so it ends as soon as they are banned or forgotten. */
function stop(error) {
  $("#offline").hidden = true;
  if (!FAREWELLS[error.reason]) throw error;
  leave(FAREWELLS[error.reason]);
}

onSubmit($("#sign-in"), async ({ person }) => {
  await signIn(person);
  location.reload();
});

$("#sign-out").onclick = () => leave();

$("#notice").textContent = sessionStorage.getItem("farewell");
sessionStorage.removeItem("farewell");
$("#sign-in").hidden = isSignedIn();
$("#sign-out").hidden = !isSignedIn();
if (isSignedIn()) attempt(() => start().catch(stop));
