import type { Ranking, Ruleset } from "turnhall";
import { leaderboardLink } from "../browser/routes.ts";
import { useAnswer } from "../service/answer.ts";
import { reader } from "../service/client.ts";
import { counted, ordinal } from "../ui/words.ts";
import { RatingChart } from "./rating-chart.tsx";

const GAMES_CHARTED = 200;

/** Each of a user's ratings, and how it came about. A visitor who is no guest yet has no id. */
export function UserRatings({ userId, rulesets }: { userId: string; rulesets: Ruleset[] }) {
  const { value: lines, failure } = useAnswer(
    async (signal) =>
      userId ? (await reader().listRankings("", { userId, signal })).rankings : [],
    [userId],
  );
  return (
    <section class="panel" aria-label="Ratings">
      <h2>Ratings</h2>
      {!lines && <p class="soft">{failure ?? "Loading…"}</p>}
      {lines?.length === 0 && <p class="soft">None yet. A rated game gives one.</p>}
      {lines?.map((line) => (
        <Rating
          key={`${userId} ${line.ruleset}`}
          userId={userId}
          line={line}
          title={rulesets.find(({ id }) => id === line.ruleset)?.title ?? line.ruleset}
        />
      ))}
    </section>
  );
}

function Rating({ userId, line, title }: { userId: string; line: Ranking; title: string }) {
  const { ruleset, rating, place, games, provisional } = line;
  const { value: history, failure } = useAnswer(
    (signal) =>
      reader().listRatingChanges("", { ruleset, userId, pageSize: GAMES_CHARTED, signal }),
    [ruleset, userId],
  );
  return (
    <article class="rating" aria-label={title}>
      <header class="section-head">
        <div>
          <h3>{title}</h3>
          <small>
            <a href={leaderboardLink(ruleset)}>{ordinal(place)} place</a> · {counted(games, "game")}
            {provisional && " · provisional"}
          </small>
        </div>
        <b>{Math.round(rating)}</b>
      </header>
      {history ? <RatingChart changes={history.changes} /> : <small>{failure}</small>}
    </article>
  );
}
