import { useState } from "preact/hooks";
import type { ListRankingsResponse, Ranking } from "turnhall";
import { account, isOwnUser } from "../browser/account.ts";
import { userLink, watchLink } from "../browser/routes.ts";
import { useSignal } from "../browser/signal.ts";
import { useAnswer } from "../service/answer.ts";
import { client, reader } from "../service/client.ts";
import { ErrorMessage, useAttempt } from "../ui/error-message.tsx";
import { isolated } from "../ui/words.ts";
import { scoreLabel } from "./words.ts";

const PAGE_SIZE = 20;

interface RankingTableProps {
  ruleset: string;
  /** A daily deal's day, or "" for ratings. */
  day: string;
  whenEmpty: string;
}

/** A leaderboard, a page at a time, with the guest's own line below if it is further down. */
export function RankingTable({ ruleset, day, whenEmpty }: RankingTableProps) {
  const userId = useSignal(account)?.id;
  const [attempt, busy] = useAttempt();
  const [later, setLater] = useState<ListRankingsResponse[]>([]);
  const first = useAnswer(
    (signal) => reader().listRankings(ruleset, { day, pageSize: PAGE_SIZE, signal }),
    [ruleset, day],
  );
  const { value: own } = useAnswer(
    async (signal) =>
      userId ? (await reader().listRankings(ruleset, { day, userId, signal })).rankings : [],
    [ruleset, day, userId],
  );
  if (!first.value) return <p role="status">{first.failure ?? "Loading…"}</p>;

  const pages = [first.value, ...later];
  // Somebody whose rating fell between two pages is on both.
  const lines = new Map(pages.flatMap((page) => page.rankings).map((it) => [it.user?.id, it]));
  const furtherDown = lines.has(userId) ? undefined : own?.[0];
  const pageToken = pages.at(-1)?.nextPageToken;
  if (lines.size === 0) return <p class="soft">{whenEmpty}</p>;

  async function showMore() {
    const page = await client.listRankings(ruleset, { day, pageSize: PAGE_SIZE, pageToken });
    setLater([...later, page]);
  }

  return (
    <>
      <table class="figures" aria-label="Leaderboard">
        <thead>
          <tr>
            <th scope="col">Place</th>
            <th scope="col" class="wide">
              Player
            </th>
            <th scope="col">{day ? "Score" : "Rating"}</th>
            <th scope="col">{day ? <span class="visually-hidden">Game</span> : "Games"}</th>
          </tr>
        </thead>
        <tbody>
          {[...lines].map(([id, line]) => (
            <Line key={id} line={line} daily={Boolean(day)} />
          ))}
        </tbody>
        {furtherDown && (
          <tfoot>
            <Line line={furtherDown} daily={Boolean(day)} />
          </tfoot>
        )}
      </table>
      <ErrorMessage />
      {pageToken && (
        <button type="button" aria-busy={busy} onClick={() => attempt(showMore)}>
          Show more
        </button>
      )}
    </>
  );
}

function Line({ line, daily }: { line: Ranking; daily: boolean }) {
  const { id = "", name = "" } = line.user ?? {};
  const own = isOwnUser(id);
  const notes = [own && "you", line.provisional && "provisional"].filter(Boolean);
  return (
    <tr class={own ? "own" : ""}>
      <td>{line.place}</td>
      <th scope="row" class="wide">
        <a href={userLink(id)}>
          <bdi>{name || "Unnamed player"}</bdi>
        </a>{" "}
        <small>{notes.join(" · ")}</small>
      </th>
      <td>
        <b>{daily ? scoreLabel(line.score) : Math.round(line.rating)}</b>
      </td>
      <td>
        {!daily && line.games}
        {line.matchId && (
          <a href={watchLink(line.matchId)} aria-label={`Watch ${isolated(name)}`}>
            Watch
          </a>
        )}
      </td>
    </tr>
  );
}
