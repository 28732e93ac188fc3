import { useEffect, useRef, useState } from "preact/hooks";
import type { Ruleset } from "turnhall";
import { KeyLossNotice } from "./account/key-loss-notice.tsx";
import { LinkPage } from "./account/link-page.tsx";
import { ProfilePage } from "./account/profile-page.tsx";
import { type Route, useRoute } from "./browser/routes.ts";
import { ChallengePage } from "./lobby/challenge-page.tsx";
import { HomePage } from "./lobby/home-page.tsx";
import { SetupPage } from "./lobby/setup-page.tsx";
import { MatchPage } from "./match/match-page.tsx";
import { LeaderboardPage, LeaderboardsPage } from "./rankings/leaderboard-page.tsx";
import { UserPage } from "./rankings/user-page.tsx";
import "./rankings/rankings.css";
import { isChallenged } from "./service/challenges.ts";
import { explain, reader } from "./service/client.ts";
import { followFeed } from "./service/feed.ts";
import { refreshAccount } from "./service/guest.ts";
import { awaitsMove, refreshOwnMatches, useOwnMatches } from "./service/own-matches.ts";
import { usePolling } from "./service/polling.ts";
import { ErrorPage, Loading } from "./ui/placeholder-pages.tsx";
import { SiteHeader } from "./ui/site-header.tsx";

const OWN_MATCHES_MS = 4000;
const RETRY_MS = 2000;

export function App() {
  const route = useRoute();
  const { rulesets, failure } = useRulesets();
  const elsewhere = useOtherMatches(route);
  const main = useRef<HTMLElement>(null);
  const place = JSON.stringify(route);
  const arrival = useRef(place);

  // A change of fragment loads no document, so do what a browser would on a new page.
  useEffect(() => {
    if (arrival.current === place) return;
    arrival.current = place;
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [place]);

  return (
    <>
      <SiteHeader
        awaited={elsewhere.filter(awaitsMove).map(({ match }) => match.id)}
        challenges={elsewhere.flatMap(({ match }) => (isChallenged(match) ? match.id : []))}
      />
      <main ref={main} tabIndex={-1}>
        <KeyLossNotice />
        {rulesets ? (
          <Page key={place} route={route} rulesets={rulesets} />
        ) : (
          <Loading>{failure && `${failure} Trying again…`}</Loading>
        )}
      </main>
      <footer>
        Turnhall hosts turn-based games for any front end. <a href="licences.txt">Licences</a>
      </footer>
    </>
  );
}

/** Fetches the server's games, and keeps trying until it has them. */
function useRulesets() {
  const [state, setState] = useState<{ rulesets?: Ruleset[]; failure?: string }>({});
  usePolling(RETRY_MS, async () => {
    try {
      setState({ rulesets: (await reader().listRulesets()).rulesets });
      return false;
    } catch (error) {
      setState({ failure: explain(error) });
      return true;
    }
  });
  return state;
}

/** Keeps the guest and their matches fresh, and returns those besides the one on the page. */
function useOtherMatches(route: Route) {
  const onPage = route.page === "match" ? route.id : "";
  usePolling(OWN_MATCHES_MS, () => refreshOwnMatches({ except: onPage }).then(() => true), [
    onPage,
  ]);
  useEffect(followFeed, []);
  useEffect(() => void refreshAccount(), [route.page]);
  return useOwnMatches().filter(({ match }) => match.id !== onPage);
}

function Page({ route, rulesets }: { route: Route; rulesets: Ruleset[] }) {
  switch (route.page) {
    case "home":
      return <HomePage rulesets={rulesets} />;
    case "match":
      return <MatchPage route={route} rulesets={rulesets} />;
    case "setup":
    case "leaderboard": {
      const ruleset = rulesets.find((each) => each.id === route.ruleset);
      if (!ruleset) {
        return (
          <ErrorPage title="No such game">This server has no game “{route.ruleset}”.</ErrorPage>
        );
      }
      if (route.page === "setup") return <SetupPage ruleset={ruleset} />;
      return <LeaderboardPage ruleset={ruleset} day={route.day} />;
    }
    case "leaderboards":
      return <LeaderboardsPage rulesets={rulesets} />;
    case "user":
      return <UserPage userId={route.userId} rulesets={rulesets} />;
    case "challenge":
      return <ChallengePage userId={route.userId} game={route.ruleset} rulesets={rulesets} />;
    case "profile":
      return <ProfilePage rulesets={rulesets} />;
    case "link":
      return <LinkPage code={route.code} />;
    case "unknown":
      return <ErrorPage title="No such page">The link may have been cut short.</ErrorPage>;
  }
}
