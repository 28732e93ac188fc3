import { useState } from "preact/hooks";
import type { MatchSummary, Ruleset } from "turnhall";
import { account } from "../browser/account.ts";
import { leaderboardLink, matchLink } from "../browser/routes.ts";
import { useSignal } from "../browser/signal.ts";
import { endOf, useToday } from "../service/days.ts";
import { feed } from "../service/feed.ts";
import { playDaily } from "../service/seating.ts";
import { useAttempt } from "../ui/error-message.tsx";
import { counted, timeLeft, timeUntil } from "../ui/words.ts";
import { DailyResult } from "./daily-result.tsx";

/** Today's deal in each of these games. At first it shows one, and any other that has been tried. */
export function DailyDeals({ games }: { games: Ruleset[] }) {
  const today = useToday(games[0]?.id ?? "");
  const [showsAll, setShowsAll] = useState(false);
  const tries = [...useSignal(feed).values()].filter(({ day }) => day === today);
  const tryAt = ({ id }: Ruleset) => tries.find(({ ruleset }) => ruleset === id);
  const shown = games.filter((game, index) => showsAll || index === 0 || tryAt(game));
  return (
    <section class="panel daily-deals" aria-label="Today’s deal">
      <h2 class="eyebrow">Today’s deal</h2>
      <ul class="plain rows">
        {shown.map((game) => (
          <Deal key={game.id} ruleset={game} today={today} ownTry={tryAt(game)} />
        ))}
      </ul>
      {shown.length < games.length && (
        <button type="button" class="quiet soft" onClick={() => setShowsAll(true)}>
          Show {counted(games.length - shown.length, "more deal")}
        </button>
      )}
    </section>
  );
}

interface DealProps {
  ruleset: Ruleset;
  today: string;
  ownTry: MatchSummary | undefined;
}

function Deal({ ruleset, today, ownTry }: DealProps) {
  const [attempt, busy] = useAttempt();
  const userId = useSignal(account)?.id ?? "";
  const { id, title } = ruleset;
  return (
    <li aria-busy={busy}>
      <div>
        <h3>{title}</h3>
        {ownTry?.outcome && <DailyResult ruleset={id} day={today} userId={userId} />}
        <small class="summary">
          {!ownTry && "Everybody gets the same deal, and one try."}
          {ownTry && !ownTry.outcome && `You have begun, and have ${timeLeft(endOf(today))}.`}
          {ownTry?.outcome && `The next deal comes in ${timeUntil(endOf(today))}.`}
        </small>
      </div>
      <span class="row answers">
        {ownTry ? (
          <a class={`button ${ownTry.outcome ? "" : "primary"}`} href={matchLink(ownTry.id)}>
            {ownTry.outcome ? "See your game" : "Go on"}
          </a>
        ) : (
          <button type="button" class="primary" onClick={() => attempt(() => playDaily(id))}>
            Play today’s deal
          </button>
        )}
        <a class="button quiet" href={leaderboardLink(id, "today")}>
          Scores
        </a>
      </span>
    </li>
  );
}
