import { useState } from "preact/hooks";
import type { Ruleset } from "turnhall";
import { matchLink } from "../browser/routes.ts";
import { MatchRow } from "../lobby/match-row.tsx";
import { dateLabel, scoreLabel } from "../rankings/words.ts";
import { type OwnMatch, useOwnMatches } from "../service/own-matches.ts";
import { headline, milliseconds, stakes } from "../ui/words.ts";

const PAGE_SIZE = 5;

const changedAt = ({ match }: OwnMatch) => milliseconds(match.updateTime);

/** The games that the player has played to a result, newest first. */
export function PastGames({ rulesets }: { rulesets: Ruleset[] }) {
  const [most, setMost] = useState(PAGE_SIZE);
  const games = useOwnMatches()
    .filter(({ match, seats }) => seats.length > 0 && match.outcome)
    .filter(({ match }) => match.outcome?.reason !== "aborted")
    .sort((a, b) => changedAt(b) - changedAt(a));
  return (
    <section class="panel" aria-label="Past games">
      <h2>Past games</h2>
      {games.length === 0 && <p class="soft">You have finished none yet.</p>}
      <ul class="plain rows">
        {games.slice(0, most).map((own) => {
          const { id, players } = own.match;
          const ruleset = rulesets.find((each) => each.id === own.match.ruleset);
          return (
            ruleset && (
              <MatchRow key={id} ruleset={ruleset} players={players} note={noteOn(own)}>
                <a class="button" href={matchLink(id)}>
                  Review
                </a>
              </MatchRow>
            )
          );
        })}
      </ul>
      {games.length > most && (
        <button type="button" class="quiet" onClick={() => setMost(most + 4 * PAGE_SIZE)}>
          Show more games
        </button>
      )}
    </section>
  );
}

function noteOn(own: OwnMatch): string {
  const { match, seats } = own;
  const result =
    match.players.length === 1
      ? `Score ${scoreLabel(match.outcome?.scores[0] ?? 0)}`
      : headline(match, seats);
  return [result, stakes(match), dateLabel(changedAt(own))].filter(Boolean).join(" · ");
}
