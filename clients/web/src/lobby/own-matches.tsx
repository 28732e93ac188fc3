import { useState } from "preact/hooks";
import type { Ruleset } from "turnhall";
import { allCredentials } from "../browser/credentials.ts";
import { matchLink } from "../browser/routes.ts";
import { decline, isChallenged } from "../service/challenges.ts";
import { feed } from "../service/feed.ts";
import {
  awaitsMove,
  hasRivals,
  isOver,
  isOwnTurn,
  type OwnMatch,
  refreshOwnMatches,
  removeOwnMatch,
  useOwnMatches,
} from "../service/own-matches.ts";
import { usePolling } from "../service/polling.ts";
import { joinAndGo } from "../service/seating.ts";
import { Confirm, type Question } from "../ui/dialog.tsx";
import { useAttempt } from "../ui/error-message.tsx";
import { Icon } from "../ui/icons.tsx";
import {
  headline,
  isolateNames,
  milliseconds,
  stakes,
  terms,
  timeAgo,
  timeLeft,
} from "../ui/words.ts";
import { MatchRow } from "./match-row.tsx";

const PAGE_SIZE = 3;
const REDRAW_MS = 15_000;

/** The matches that this browser has a part in, those that wait for it first. */
export function OwnMatches({ rulesets }: { rulesets: Ruleset[] }) {
  const [most, setMost] = useState(PAGE_SIZE);
  const [question, ask] = useState<Question>();
  const all = useOwnMatches().sort(byUrgency);
  const [, redraw] = useState(0);
  // The times on the rows grow old even while no match changes.
  usePolling(REDRAW_MS, async () => {
    await refreshOwnMatches({ idleCount: most });
    redraw(Date.now());
    return true;
  }, [most]);

  const saved = allCredentials().filter(({ id }) => !feed.value.has(id));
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
    <section class="stack" aria-label="Your games">
      <h2>Your games</h2>
      <ul class="plain rows">
        {rows.map((own) => {
          const { match } = own;
          const ruleset = rulesets.find((each) => each.id === match.ruleset);
          return (
            ruleset && (
              <MatchRow
                key={match.id}
                ruleset={ruleset}
                players={match.players}
                note={noteOn(own, ruleset)}
              >
                {isChallenged(match) ? (
                  <ChallengeButtons id={match.id} ruleset={ruleset} />
                ) : (
                  <a class={`button ${isOwnTurn(own) ? "primary" : ""}`} href={matchLink(match.id)}>
                    {match.outcome ? "Review" : "Resume"}
                  </a>
                )}
                {!feed.value.has(match.id) && (
                  <button
                    type="button"
                    class="quiet"
                    aria-label="Remove"
                    onClick={() => remove(own)}
                  >
                    <Icon name="close" />
                  </button>
                )}
              </MatchRow>
            )
          );
        })}
      </ul>
      {more && (
        <button type="button" class="quiet" onClick={() => setMost(most + 2 * PAGE_SIZE)}>
          Show more games
        </button>
      )}
      {question && <Confirm question={question} onClose={() => ask(undefined)} />}
    </section>
  );
}

function ChallengeButtons({ id, ruleset }: { id: string; ruleset: Ruleset }) {
  const [attempt, busy] = useAttempt();
  return (
    <span class="row answers" aria-busy={busy}>
      <button type="button" class="primary" onClick={() => attempt(() => joinAndGo(id, ruleset))}>
        Accept
      </button>
      <button type="button" onClick={() => attempt(() => decline(id))}>
        Decline
      </button>
      <a class="button quiet" href={matchLink(id)}>
        Details
      </a>
    </span>
  );
}

/** However many rows there are, none is left out that can be lost by waiting or has unseen news. */
function mustBeShown(own: OwnMatch): boolean {
  const unseen = milliseconds(own.match.updateTime) > own.usedAt;
  return awaitsMove(own) || (hasRivals(own) && (!isOver(own.match) || unseen));
}

function noteOn({ match, seats, deadline }: OwnMatch, ruleset: Ruleset): string {
  const summary = feed.value.get(match.id);
  return [
    headline(match, seats),
    summary && isChallenged(match) ? terms(ruleset, summary) : stakes(match),
    match.outcome?.reason === "aborted" &&
      isolateNames(match.outcome.text, match.players).replace(/\.$/, ""),
    deadline ? timeLeft(milliseconds(deadline)) : timeAgo(milliseconds(match.updateTime)),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** A game that has just ended is news, so after challenges and own turns the latest change leads. */
function byUrgency(a: OwnMatch, b: OwnMatch): number {
  const rank = (own: OwnMatch) =>
    isChallenged(own.match) ? 2 : Number(isOwnTurn(own)) + Number(awaitsMove(own));
  const changed = (own: OwnMatch) => milliseconds(own.match.updateTime);
  return rank(b) - rank(a) || changed(b) - changed(a);
}
