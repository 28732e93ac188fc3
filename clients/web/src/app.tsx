import { useEffect, useRef } from "preact/hooks";
import type { Ruleset } from "turnhall";
import { type Route, useRoute } from "./browser/routes.ts";
import { HomePage } from "./lobby/home-page.tsx";
import { SetupPage } from "./lobby/setup-page.tsx";
import { MatchPage } from "./match/match-page.tsx";
import { useRulesets } from "./service/rulesets.ts";
import { ErrorPage, Loading } from "./ui/placeholder-pages.tsx";
import { SiteHeader } from "./ui/site-header.tsx";
import { Toast } from "./ui/toast.tsx";

export function App() {
  const route = useRoute();
  const { rulesets, failure } = useRulesets();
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
      <SiteHeader />
      <main ref={main} tabIndex={-1}>
        {rulesets ? (
          <Page key={place} route={route} rulesets={rulesets} />
        ) : (
          <Loading>{failure && `${failure} Trying again…`}</Loading>
        )}
      </main>
      <footer>
        Turnhall hosts turn-based games for any front end. <a href="licences.txt">Licences</a>
      </footer>
      <Toast />
    </>
  );
}

function Page({ route, rulesets }: { route: Route; rulesets: Ruleset[] }) {
  switch (route.page) {
    case "home":
      return <HomePage rulesets={rulesets} />;
    case "match":
      return <MatchPage id={route.id} invite={route.invite} rulesets={rulesets} />;
    case "setup": {
      const ruleset = rulesets.find((each) => each.id === route.ruleset);
      if (ruleset) return <SetupPage ruleset={ruleset} />;
      return <ErrorPage title="No such game">This server has no game “{route.ruleset}”.</ErrorPage>;
    }
    case "unknown":
      return <ErrorPage title="No such page">The link may have been cut short.</ErrorPage>;
  }
}
