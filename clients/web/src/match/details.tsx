import type { Match } from "turnhall";
import { credentialsOf } from "../browser/credentials.ts";
import { matchLink } from "../browser/routes.ts";
import { client } from "../service/client.ts";
import { CopyLink } from "../ui/copy-link.tsx";
import type { Question } from "../ui/dialog.tsx";
import { useAttempt } from "../ui/toast.tsx";

/** What is needed now and then: the link for spectators, and the host's way out. */
export function Details({ match, ask }: { match: Match; ask: (question: Question) => void }) {
  const [attempt] = useAttempt();
  const { hostToken } = credentialsOf(match.id);
  const abort = () =>
    ask({
      title: "Abort the match?",
      text: "It ends at once for everyone, with no winner.",
      yes: "Abort",
      act: () => attempt(() => client.abortMatch(match.id, { token: hostToken })),
    });
  return (
    <div class="stack">
      {!match.settings?.noSpectators && (
        <CopyLink label="Spectator link" link={matchLink(match.id)} />
      )}
      {hostToken && !match.outcome && (
        <button type="button" class="quiet soft" onClick={abort}>
          Abort the match
        </button>
      )}
    </div>
  );
}
