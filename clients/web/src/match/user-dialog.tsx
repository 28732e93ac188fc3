import type { ChatMessage, Match } from "turnhall";
import { isBlocked } from "../browser/account.ts";
import { challengeLink, userLink } from "../browser/routes.ts";
import { block, unblock } from "../service/challenges.ts";
import { Dialog } from "../ui/dialog.tsx";
import { useAttempt } from "../ui/error-message.tsx";
import { isolated } from "../ui/words.ts";

interface UserDialogProps {
  userId: string;
  match: Match;
  messages: ChatMessage[];
  onClose: () => void;
}

/** What can be done about another user, who plays in the match or has written in its chat. */
export function UserDialog({ userId, match, messages, onClose }: UserDialogProps) {
  const [attempt] = useAttempt();
  // The name is looked up each time, so that it goes from here too if the user is forgotten.
  const user = [...match.players, ...messages].find((each) => each.userId === userId);
  if (!user) return null;
  const blocked = isBlocked(userId);

  function answered(answer: string) {
    onClose();
    if (answer === "block") attempt(() => (blocked ? unblock : block)(userId));
  }

  return (
    <Dialog title={isolated(user.name)} onClose={answered}>
      <p>
        {blocked
          ? "You have blocked this player, so you get none of their messages or challenges."
          : "If you block this player, you get none of their messages or challenges. A game that has begun goes on."}
      </p>
      <form method="dialog" class="row">
        {!blocked && (
          <a class="button primary" href={challengeLink(userId, match.ruleset)}>
            Challenge
          </a>
        )}
        <a class="button" href={userLink(userId)}>
          Ratings
        </a>
        <button type="submit" value="block">
          {blocked ? "Unblock" : "Block"}
        </button>
      </form>
    </Dialog>
  );
}
