import type { Ruleset } from "turnhall";
import { isOwnUser } from "../browser/account.ts";
import { challengeLink, PROFILE, useTitle } from "../browser/routes.ts";
import { useAnswer } from "../service/answer.ts";
import { nameOfUser } from "../service/guest.ts";
import { Loading, NoSuchPlayer } from "../ui/placeholder-pages.tsx";
import { isolated } from "../ui/words.ts";
import { UserRatings } from "./user-ratings.tsx";

/** What anybody may see of a user. */
export function UserPage({ userId, rulesets }: { userId: string; rulesets: Ruleset[] }) {
  const { value: user, failure } = useAnswer(
    async () => ({ name: await nameOfUser(userId) }),
    [userId],
  );
  if (!user) return <Loading>{failure}</Loading>;
  if (user.name === undefined) return <NoSuchPlayer />;
  return (
    <div class="narrow stack">
      <Heading userId={userId} name={isolated(user.name) || "Unnamed player"} />
      <UserRatings userId={userId} rulesets={rulesets} />
    </div>
  );
}

function Heading({ userId, name }: { userId: string; name: string }) {
  useTitle(name);
  const own = isOwnUser(userId);
  return (
    <header class="section-head">
      <h1>{name}</h1>
      <a class="button" href={own ? PROFILE : challengeLink(userId)}>
        {own ? "Edit your profile" : "Challenge"}
      </a>
    </header>
  );
}
