import type { Ruleset } from "turnhall";
import { LEADERBOARDS, leaderboardLink, useTitle } from "../browser/routes.ts";
import { GAME_UIS } from "../games/game-ui.ts";
import { daysAfter, useToday } from "../service/days.ts";
import { Icon } from "../ui/icons.tsx";
import { ErrorPage } from "../ui/placeholder-pages.tsx";
import { RankingTable } from "./ranking-table.tsx";
import { dayLabel, hasDailyDeal, hasRatings } from "./words.ts";

/** Leads to the leaderboards of every game. */
export function LeaderboardsPage({ rulesets }: { rulesets: Ruleset[] }) {
  useTitle("Leaderboards");
  const featured = ({ id }: Ruleset) => Number(GAME_UIS.has(id));
  const games = rulesets.toSorted(
    (a, b) => featured(b) - featured(a) || a.title.localeCompare(b.title, "en"),
  );
  return (
    <div class="narrow stack">
      <h1>Leaderboards</h1>
      <ul class="plain rows">
        {games.map((game) => (
          <li key={game.id}>
            <div>
              <strong>{game.title}</strong>
            </div>
            {hasRatings(game) && (
              <a class="button" href={leaderboardLink(game.id)}>
                <span class="visually-hidden">{game.title}: </span>Ratings
              </a>
            )}
            {hasDailyDeal(game) && (
              <a class="button" href={leaderboardLink(game.id, "today")}>
                <span class="visually-hidden">{game.title}: </span>Daily deal
              </a>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}

/** A game's ratings or, with a `day` or in a game for one seat only, a daily deal's scores. */
export function LeaderboardPage({ ruleset, day }: { ruleset: Ruleset; day: string }) {
  if (day && !hasDailyDeal(ruleset)) {
    return <ErrorPage title="No daily deal">{ruleset.title} needs more than one player.</ErrorPage>;
  }
  if (day && day !== "today" && !isDay(day)) {
    return <ErrorPage title="No such day">A day is written as in 2026-12-25.</ErrorPage>;
  }
  return (
    <div class="narrow stack">
      <header class="section-head">
        <h1>{ruleset.title}</h1>
        <a class="button quiet" href={LEADERBOARDS}>
          All games
        </a>
      </header>
      {day || !hasRatings(ruleset) ? (
        <Scores ruleset={ruleset} asked={day || "today"} />
      ) : (
        <Ratings ruleset={ruleset} />
      )}
    </div>
  );
}

const isDay = (text: string) =>
  /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) && daysAfter(text, 0) === text;

function Ratings({ ruleset }: { ruleset: Ruleset }) {
  useTitle("Ratings", ruleset.title);
  return (
    <section class="panel">
      <h2>Ratings</h2>
      <RankingTable
        ruleset={ruleset.id}
        day=""
        whenEmpty="Nobody has a rating yet. Play a rated quick match or challenge to get one."
      />
      <small>Everybody starts at 1500. A rating is provisional until ten games have counted.</small>
    </section>
  );
}

function Scores({ ruleset: { id, title }, asked }: { ruleset: Ruleset; asked: string }) {
  const today = useToday(id);
  const day = asked === "today" ? today : asked;
  useTitle("Daily deal", title);
  return (
    <section class="panel">
      <header class="days">
        <a
          class="button quiet"
          href={leaderboardLink(id, daysAfter(day, -1))}
          aria-label="The day before"
        >
          <Icon name="back" />
        </a>
        <h2>{day === today ? "Today’s deal" : `The deal of ${dayLabel(day)}`}</h2>
        {day < today && (
          <a
            class="button quiet"
            href={leaderboardLink(id, daysAfter(day, 1))}
            aria-label="The day after"
          >
            <Icon name="forward" />
          </a>
        )}
      </header>
      <RankingTable
        key={day}
        ruleset={id}
        day={day}
        whenEmpty={day < today ? "Nobody played this deal." : "Nobody has finished this deal yet."}
      />
      {day >= today && <small>The games can be watched once the day ends, at midnight UTC.</small>}
    </section>
  );
}
