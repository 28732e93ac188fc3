import { useEffect, useState } from "preact/hooks";
import type { Ruleset } from "turnhall";
import { account } from "../browser/account.ts";
import { challengeLink, deviceLink, HOME, useTitle } from "../browser/routes.ts";
import { useSignal } from "../browser/signal.ts";
import { browserStorage, tabStorage } from "../browser/storage.ts";
import { UserRatings } from "../rankings/user-ratings.tsx";
import { unblock } from "../service/challenges.ts";
import { client } from "../service/client.ts";
import { asGuest, isRevoked, nameOfUser, sendName } from "../service/guest.ts";
import { CopyLink } from "../ui/copy-link.tsx";
import { Confirm, type Question } from "../ui/dialog.tsx";
import { ErrorMessage, useAttempt } from "../ui/error-message.tsx";
import { NameField } from "../ui/name-field.tsx";
import { BanNotice } from "./ban-notice.tsx";
import { PastGames } from "./past-games.tsx";

const LINK_LIFETIME_MS = 10 * 60_000;

type Attempt = (act: () => Promise<unknown>) => void;

export function ProfilePage({ rulesets }: { rulesets: Ruleset[] }) {
  useTitle("Your profile");
  const guest = useSignal(account);
  const [attempt, busy] = useAttempt();
  const [question, ask] = useState<Question>();
  const [saved, setSaved] = useState(false);

  function saveName(event: Event) {
    event.preventDefault();
    attempt(() => sendName().then(() => setSaved(true)));
  }

  const forget = () =>
    ask({
      title: "Forget you for good?",
      text: "You forfeit your running games, and your name and messages are erased from the server. This browser loses all its games too. It cannot be undone.",
      yes: "Forget me",
      act: () => attempt(forgetEverything),
    });

  return (
    <div class="narrow stack" aria-busy={busy}>
      <h1>Your profile</h1>
      <div class="home-notices">
        <ErrorMessage />
      </div>
      <BanNotice />
      <section class="panel" aria-label="Name">
        <form class="joined" onSubmit={saveName} onInput={() => setSaved(false)}>
          <NameField />
          <button type="submit">Save</button>
        </form>
        <small role="status">
          {saved && "Saved. "}Games that you have joined keep the name that you had then.
        </small>
      </section>
      <UserRatings userId={guest?.id ?? ""} rulesets={rulesets} />
      <PastGames rulesets={rulesets} />
      <section class="panel" aria-label="Challenges">
        <h2>Challenges</h2>
        <p class="soft">Whoever has your link can challenge you to a game.</p>
        {guest ? (
          <CopyLink label="Your challenge link" link={challengeLink(guest.id)} />
        ) : (
          <button type="button" onClick={() => attempt(() => asGuest(async () => {}))}>
            Make my challenge link
          </button>
        )}
      </section>
      <Devices attempt={attempt} ask={ask} />
      {guest && guest.blocked.length > 0 && (
        <section class="panel" aria-label="Blocked players">
          <h2>Blocked players</h2>
          <ul class="plain rows">
            {guest.blocked.map((id) => (
              <BlockedUser key={id} id={id} attempt={attempt} />
            ))}
          </ul>
        </section>
      )}
      <section class="panel" aria-label="Leaving">
        <h2>Leaving</h2>
        <p class="soft">
          Erase your name and messages. Your rivals keep the games, without your name.
        </p>
        <button type="button" onClick={forget}>
          Forget me
        </button>
      </section>
      {question && <Confirm question={question} onClose={() => ask(undefined)} />}
    </div>
  );
}

function Devices({ attempt, ask }: { attempt: Attempt; ask: (question: Question) => void }) {
  const guest = useSignal(account);
  const [code, setCode] = useState("");
  const [revoked, setRevoked] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setCode(""), LINK_LIFETIME_MS);
    return () => clearTimeout(timer);
  }, [code]);

  async function add() {
    setCode((await asGuest(({ key }) => client.createLink({ token: key }))).code);
    setRevoked(false);
  }

  async function revoke() {
    await client.revokeKeys("", { token: guest?.key });
    setCode("");
    setRevoked(true);
  }

  const signOut = () =>
    ask({
      title: "Sign out your other devices?",
      text: "They lose your games until you add them again. This one stays signed in.",
      yes: "Sign them out",
      act: () => attempt(revoke),
    });

  return (
    <section class="panel" aria-label="Devices">
      <h2>Devices</h2>
      <p class="soft">There is no password. Add a device to play your games on it too.</p>
      <div class="start-buttons">
        <button type="button" onClick={() => attempt(add)}>
          Add a device
        </button>
        {guest && (
          <button type="button" onClick={signOut}>
            Sign out other devices
          </button>
        )}
      </div>
      {code && (
        <>
          <CopyLink label="Link for your other device" link={deviceLink(code)} />
          <small>It works once, within ten minutes. Whoever opens it can play as you.</small>
        </>
      )}
      {revoked && <p role="status">Your other devices have been signed out.</p>}
    </section>
  );
}

function BlockedUser({ id, attempt }: { id: string; attempt: Attempt }) {
  const [name, setName] = useState("…");
  useEffect(() => {
    nameOfUser(id).then(
      (found) => setName(found ?? "Former player"),
      () => setName("A player whose name could not be fetched"),
    );
  }, [id]);
  return (
    <li>
      <div>
        <bdi>{name}</bdi>
      </div>
      <button type="button" onClick={() => attempt(() => unblock(id))}>
        Unblock
      </button>
    </li>
  );
}

async function forgetEverything(): Promise<void> {
  const guest = account.value;
  if (guest) {
    await client.forgetUser("", { token: guest.key }).catch(async (error) => {
      // A refused key means that it is done, unless this browser has only been signed out.
      const gone = isRevoked(error) && (await nameOfUser(guest.id)) === undefined;
      if (!gone) throw error;
    });
  }
  browserStorage.clear();
  tabStorage.clear();
  // A new document, so that nothing stays in memory either.
  history.replaceState(null, "", HOME);
  location.reload();
}
