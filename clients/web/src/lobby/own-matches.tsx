import { useState } from "preact/hooks";
import type { Match, Ruleset } from "turnhall";
import { allCredentials, type Credentials } from "../browser/credentials.ts";
import { matchLink } from "../browser/routes.ts";
import { headline } from "../match/headline.ts";
import { clientWithoutRetries } from "../service/client.ts";
import { usePolling } from "../service/polling.ts";
import { MatchRow } from "./match-row.tsx";

const PAGE_SIZE = 5;
const REFRESH_MS = 20_000;

interface Held {
  match: Match;
  seats: number[];
}

/** The matches that this browser has a part in, the one last opened first. */
export function OwnMatches({ rulesets }: { rulesets: Ruleset[] }) {
  const [most, setMost] = useState(PAGE_SIZE);
  const [held, setHeld] = useState<Held[]>([]);

  async function refresh() {
    setHeld((await Promise.all(allCredentials().slice(0, most).map(fetchHeld))).flat());
    return true;
  }
  usePolling(REFRESH_MS, refresh, [most]);

  const more = allCredentials().length > most;
  if (held.length === 0 && !more) return null;
  return (
    <section class="stack" aria-label="Your matches">
      <h2>Your matches</h2>
      <ul class="plain rows">
        {held.map(({ match, seats }) => {
          const ruleset = rulesets.find((each) => each.id === match.ruleset);
          return (
            ruleset && (
              <MatchRow
                key={match.id}
                ruleset={ruleset}
                players={match.players}
                note={headline(match, seats)}
              >
                <a class="button" href={matchLink(match.id)}>
                  {match.outcome ? "Review" : "Resume"}
                </a>
              </MatchRow>
            )
          );
        })}
      </ul>
      {more && (
        <button type="button" class="quiet" onClick={() => setMost(most + PAGE_SIZE)}>
          Show older
        </button>
      )}
    </section>
  );
}

async function fetchHeld({ id, tokens, hostToken }: Credentials): Promise<Held[]> {
  try {
    const { match } = await clientWithoutRetries.getMatch(id, { token: tokens[0] ?? hostToken });
    const seats = tokens.length === 1 && match?.seat !== undefined ? [match.seat] : [];
    return match ? [{ match, seats }] : [];
  } catch {
    // Its keys are kept all the same: the same address may serve its store again.
    return [];
  }
}
