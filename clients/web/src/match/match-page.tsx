import "./match.css";
import { useEffect, useMemo } from "preact/hooks";
import type { Ruleset } from "turnhall";
import { useSignal } from "../browser/signal.ts";
import { explain, reasonOf } from "../service/client.ts";
import { Sitting } from "../service/sitting.ts";
import { DeadEnd, Loading } from "../ui/dead-end.tsx";
import { Table } from "./table.tsx";
import { JoinForm } from "./waiting-room.tsx";

interface MatchPageProps {
  id: string;
  invite: string;
  rulesets: Ruleset[];
}

export function MatchPage({ id, invite, rulesets }: MatchPageProps) {
  const sitting = useMemo(() => new Sitting(id), [id]);
  const scene = useSignal(sitting.scene);
  useEffect(() => sitting.start(), [sitting]);

  const { failure, history } = scene;
  if (reasonOf(failure) === "NO_SPECTATORS") {
    return (
      <section class="lone panel">
        <h1>{invite ? "You are invited" : "A private match"}</h1>
        <p>{explain(failure)}</p>
        <JoinForm sitting={sitting} invite={invite} />
      </section>
    );
  }
  if (failure) return <DeadEnd title="This match cannot be shown">{explain(failure)}</DeadEnd>;

  const match = history.at(-1)?.match;
  if (!match) return <Loading>Reaching the table…</Loading>;
  const ruleset = rulesets.find((each) => each.id === match.ruleset);
  if (!ruleset || !match.view) {
    return (
      <DeadEnd title="This match cannot be shown">
        The server no longer has the rules that it was played by. {match.outcome?.text}
      </DeadEnd>
    );
  }
  return <Table sitting={sitting} scene={scene} match={match} ruleset={ruleset} invite={invite} />;
}
