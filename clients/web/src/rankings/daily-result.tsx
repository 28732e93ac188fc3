import { useAnswer } from "../service/answer.ts";
import { reader } from "../service/client.ts";
import { ordinal } from "../ui/words.ts";
import { scoreLabel } from "./words.ts";

interface DailyResultProps {
  ruleset: string;
  day: string;
  userId: string;
}

/** The score and the place of the guest's finished try, which is counted a moment after its end. */
export function DailyResult({ ruleset, day, userId }: DailyResultProps) {
  const { value: line, failure } = useAnswer(
    async (signal) => (await reader().listRankings(ruleset, { day, userId, signal })).rankings[0],
    [ruleset, day, userId],
    Boolean,
  );
  return (
    <p class="daily-result" aria-live="polite">
      {line
        ? `You scored ${scoreLabel(line.score)}, and are in ${ordinal(line.place)} place.`
        : (failure ?? "Finding your place…")}
    </p>
  );
}
