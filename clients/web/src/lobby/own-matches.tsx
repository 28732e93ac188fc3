import { useState } from "preact/hooks";
import type { Ruleset } from "turnhall";
import { allCredentials } from "../browser/credentials.ts";
import { matchLink } from "../browser/routes.ts";
import { useSignal } from "../browser/signal.ts";
import {
  awaitsMove,
  hasRivals,
  isOver,
  isOwnTurn,
  type OwnMatch,
  ownMatches,
  refreshOwnMatches,
  removeOwnMatch,
} from "../service/own-matches.ts";
import { usePolling } from "../service/polling.ts";
import { Confirm, type Question } from "../ui/dialog.tsx";
import { Icon } from "../ui/icons.tsx";
import { headline, milliseconds, timeAgo, timeLeft } from "../ui/words.ts";
import { MatchRow } from "./match-row.tsx";

const PAGE_SIZE = 3;
const REDRAW_MS = 15_000;

/** The matches that this browser has a part in, those that wait for it first. */
export function OwnMatches({ rulesets }: { rulesets: Ruleset[] }) {
  const [most, setMost] = useState(PAGE_SIZE);
  const [question, ask] = useState<Question>();
  const fetched = useSignal(ownMatches);
  const [, redraw] = useState(0);
  // The times on the rows grow old even while no match changes.
  usePolling(REDRAW_MS, async () => {
    await refreshOwnMatches({ idleCount: most });
    redraw(Date.now());
    return true;
  }, [most]);

  const saved = allCredentials();
  const all = saved.flatMap(({ id }) => fetched.get(id) ?? []).sort(byUrgency);
  const rows = all.filter((own, index) => index < most || mustBeShown(own));
  const more = all.length > rows.length || saved.filter((each) => each.idle).length > most;

  function remove({ match }: OwnMatch) {
    const act = () => removeOwnMatch(match.id);
    if (isOver(match)) return act();
    ask({
      title: "Remove this match?",
      text: "It is not over. This browser will lose its place there for good, and any clock runs on.",
      yes: "Remove",
      act,
    });
  }

  if (rows.length === 0 && !more) return null;
  return (
    <section class="stack" aria-label="Your matches">
      <h2>Your matches</h2>
      <ul class="plain rows">
        {rows.map((own) => {
          const { match, seats } = own;
          const ruleset = rulesets.find((each) => each.id === match.ruleset);
          return (
            ruleset && (
              <MatchRow
                key={match.id}
                ruleset={ruleset}
                players={match.players}
                note={`${headline(match, seats)} · ${when(own)}`}
              >
                <a class={`button ${isOwnTurn(own) ? "primary" : ""}`} href={matchLink(match.id)}>
                  {match.outcome ? "Review" : "Resume"}
                </a>
                <button type="button" class="quiet" aria-label="Remove" onClick={() => remove(own)}>
                  <Icon name="close" />
                </button>
              </MatchRow>
            )
          );
        })}
      </ul>
      {more && (
        <button type="button" class="quiet" onClick={() => setMost(most + 2 * PAGE_SIZE)}>
          Show more matches
        </button>
      )}
      {question && <Confirm question={question} onClose={() => ask(undefined)} />}
    </section>
  );
}

/** However many rows there are, none is left out that can be lost by waiting or has unseen news. */
function mustBeShown(own: OwnMatch): boolean {
  const unseen = milliseconds(own.match.updateTime) > own.usedAt;
  return awaitsMove(own) || (hasRivals(own) && (!isOver(own.match) || unseen));
}

const deadlineOf = (own: OwnMatch) =>
  isOwnTurn(own) && own.match.timerDeadline
    ? own.match.timerDeadline
    : own.match.players[own.match.seat ?? -1]?.deadline;

function when(own: OwnMatch): string {
  const deadline = deadlineOf(own);
  return deadline ? timeLeft(milliseconds(deadline)) : timeAgo(milliseconds(own.match.updateTime));
}

/** A game that has just ended is news, so after the player's own turns the latest change leads. */
function byUrgency(a: OwnMatch, b: OwnMatch): number {
  const rank = (own: OwnMatch) => Number(isOwnTurn(own)) + Number(awaitsMove(own));
  const changed = (own: OwnMatch) => milliseconds(own.match.updateTime);
  return rank(b) - rank(a) || changed(b) - changed(a);
}
