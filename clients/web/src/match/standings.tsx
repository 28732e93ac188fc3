import type { Match } from "turnhall";
import { namesOf, ordinal } from "../ui/words.ts";

/** Each place, and each team in it. Two places with no teams would only repeat the winners. */
export function Standings({ match }: { match: Match }) {
  const { ranks = [], teams = [] } = match.outcome ?? {};
  if (teams.length === 0 && new Set(ranks).size <= 2) return null;

  const rows = new Map<string, { rank: number; team: number | undefined; seats: number[] }>();
  for (const [seat, rank] of ranks.entries()) {
    const [team, key] = [teams[seat], `${rank} ${teams[seat]}`];
    rows.set(key, { rank, team, seats: [...(rows.get(key)?.seats ?? []), seat] });
  }
  const ordered = [...rows.values()].sort((a, b) => a.rank - b.rank);

  // A game's numbers for its teams mean nothing to players, so a team is known by who is in it.
  function teamNote(team: number | undefined, seats: number[]): string {
    const others = [...teams.keys()].filter(
      (seat) => teams[seat] === team && !seats.includes(seat),
    );
    if (others.length > 0) return `in a team with ${namesOf(match, others)}`;
    return team !== undefined && seats.length > 1 ? "as a team" : "";
  }

  return (
    <ol class="plain standings" aria-label="Standings">
      {ordered.map(({ rank, team, seats }) => (
        <li>
          <b>{ordinal(rank)}</b> <span>{namesOf(match, seats)}</span>{" "}
          <small>{teamNote(team, seats)}</small>
        </li>
      ))}
    </ol>
  );
}
