import "turnhall/board";
import { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { bot, Client } from "turnhall";

const SERVER = "http://127.0.0.1:8080";
const hall = new Client(SERVER);

function Game({ id, token }) {
  const [match, setMatch] = useState();
  const [problem, setProblem] = useState("");

  useEffect(() => {
    const watching = new AbortController();
    const { signal } = watching;
    async function follow() {
      for await (const update of hall.watchMatch(id, { token, signal, withScene: true })) {
        setMatch(update.match);
      }
    }
    follow().catch((error) => signal.aborted || setProblem(error.message));
    return () => watching.abort();
  }, [id, token]);

  function play(event) {
    setProblem("");
    const answer = hall.makeMove(id, event.detail, { token, seenRevision: match.revision });
    answer.catch((error) => setProblem(error.message));
    event.waitUntil(answer);
  }

  return (
    <>
      <turnhall-board server={SERVER} match={match} onmove={play} />
      <p role="status">{problem || match?.outcome?.text}</p>
    </>
  );
}

const game = new URLSearchParams(location.search).get("game") ?? "starslide";
const { minSeats } = (await hall.listRulesets()).rulesets.find(({ id }) => id === game);
const made = await hall.createMatch(game, ["Ann", ...Array(minSeats - 1).fill(bot("random"))]);
createRoot(document.getElementById("app")).render(<Game id={made.match.id} token={made.tokens[0]} />);
