import type { Match } from "turnhall";
import { isOwnUser } from "../browser/account.ts";
import { useAnswer } from "../service/answer.ts";
import { reader } from "../service/client.ts";
import { namesOf } from "../ui/words.ts";
import { gainLabel } from "./words.ts";

const WAIT_MS = 10_000;

/** What a finished rated match did to its players' ratings, the guest's own first. */
export function RatingChanges({ match, token }: { match: Match; token: string }) {
  const { value: changes = [], failure } = useAnswer(
    async (signal) =>
      (await reader().listRatingChanges(match.id, { token, signal, waitMs: WAIT_MS })).changes,
    [match.id, token],
    (found) => found.length > 0,
  );
  const lines = changes
    .map((change) => ({
      change,
      own: isOwnUser(change.userId),
      seat: match.players.findIndex(({ userId }) => userId === change.userId),
    }))
    .filter(({ seat }) => seat >= 0)
    .sort((a, b) => Number(b.own) - Number(a.own));
  if (!match.players.some(({ userId }) => userId)) return null;
  return (
    <ul class="plain rating-changes" aria-label="Rating changes" aria-live="polite">
      {lines.map(({ change, own, seat }) => (
        <li key={seat} class={own ? "own" : ""}>
          {own ? "Your rating" : namesOf(match, [seat])}: {Math.round(change.ratingBefore)} to{" "}
          {Math.round(change.rating)} ({gainLabel(change)}){" "}
          {change.provisional && <small>provisional</small>}
        </li>
      ))}
      {changes.length === 0 && <li>{failure ?? "Counting the ratings…"}</li>}
    </ul>
  );
}
