import "./match.css";
import { useEffect, useMemo } from "preact/hooks";
import type { Ruleset } from "turnhall";
import type { MatchRoute } from "../browser/routes.ts";
import { useSignal } from "../browser/signal.ts";
import { GAME_UIS } from "../games/game-ui.ts";
import { explain, reasonOf } from "../service/client.ts";
import { MatchConnection } from "../service/match-connection.ts";
import { ErrorMessage } from "../ui/error-message.tsx";
import { ErrorPage, Loading } from "../ui/placeholder-pages.tsx";
import { JoinForm } from "./join-form.tsx";
import { MatchView } from "./match-view.tsx";

export function MatchPage({ route, rulesets }: { route: MatchRoute; rulesets: Ruleset[] }) {
  const { id, invite } = route;
  const connection = useMemo(() => new MatchConnection(id, (game) => !GAME_UIS.has(game)), [id]);
  const state = useSignal(connection.state);
  useEffect(() => connection.start(), [connection]);

  const { failure, history } = state;
  if (reasonOf(failure) === "NO_SPECTATORS") {
    // The reason is the same for a private match, and only the sentence tells them apart.
    if (`${failure}`.includes("daily deal")) {
      return (
        <ErrorPage title="A try at today’s deal">
          Only its player may see it until the day ends, at midnight UTC.
        </ErrorPage>
      );
    }
    return (
      <section class="centred panel">
        <h1>A private match</h1>
        <p>{explain(failure)}</p>
        <JoinForm connection={connection} invite={invite} rulesets={rulesets} />
        <ErrorMessage />
      </section>
    );
  }
  if (failure) return <ErrorPage title="This match cannot be shown">{explain(failure)}</ErrorPage>;

  const match = history.at(-1)?.match;
  if (!match) return <Loading>Reaching the table…</Loading>;
  const ruleset = rulesets.find((each) => each.id === match.ruleset);
  if (!ruleset || !match.view) {
    return (
      <ErrorPage title="This match cannot be shown">
        The server no longer has the rules that it was played by. {match.outcome?.text}
      </ErrorPage>
    );
  }
  return (
    <MatchView
      connection={connection}
      state={state}
      match={match}
      ruleset={ruleset}
      route={route}
    />
  );
}
