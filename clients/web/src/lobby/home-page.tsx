import "./lobby.css";
import { useState } from "preact/hooks";
import type { Ruleset } from "turnhall";
import { setupLink, useTitle } from "../browser/routes.ts";
import { GAME_UIS } from "../games/game-ui.ts";
import { CLOSED_LOBBY } from "../service/client.ts";
import { NameField } from "../ui/site-header.tsx";
import { seatRange } from "../ui/words.ts";
import { Featured } from "./featured.tsx";
import { ListedTables, useListing } from "./listed-tables.tsx";
import { OwnMatches } from "./own-matches.tsx";

const FEW_ENOUGH_TO_SCAN = 8;

export function HomePage({ rulesets }: { rulesets: Ruleset[] }) {
  useTitle();
  const listing = useListing();
  const featured = [...GAME_UIS.keys()].flatMap((id) => rulesets.filter((each) => each.id === id));
  const others = rulesets.filter((each) => !featured.includes(each));
  return (
    <div class="home">
      <header class="hero">
        <div>
          <h1>
            Pull up a chair. <span>It’s your turn.</span>
          </h1>
          <p class="soft">Play a bot, a friend or a stranger. There is nothing to sign up for.</p>
        </div>
        <NameField />
      </header>
      {listing.closed && (
        <p class="panel notice" role="status">
          {CLOSED_LOBBY}
        </p>
      )}
      <div class="columns">
        {featured.map((ruleset) => (
          <Featured key={ruleset.id} ruleset={ruleset} closed={listing.closed} />
        ))}
      </div>
      <div class="columns">
        <OwnMatches rulesets={rulesets} />
        {!listing.closed && <ListedTables rulesets={rulesets} listing={listing} />}
      </div>
      {others.length > 0 && !listing.closed && <GameList rulesets={others} />}
    </div>
  );
}

function GameList({ rulesets }: { rulesets: Ruleset[] }) {
  const [wanted, setWanted] = useState("");
  const fitting = rulesets
    .filter((each) =>
      `${each.title} ${each.summary}`.toLowerCase().includes(wanted.trim().toLowerCase()),
    )
    .sort((a, b) => a.title.localeCompare(b.title, "en"));
  return (
    <section class="stack" aria-label="More games">
      <header class="section-head">
        <h2>More games</h2>
        {rulesets.length > FEW_ENOUGH_TO_SCAN && (
          <input
            type="search"
            aria-label="Find a game"
            placeholder={`Search ${rulesets.length} games`}
            onInput={(event) => setWanted(event.currentTarget.value)}
          />
        )}
      </header>
      <ul class="plain game-list">
        {fitting.map((ruleset) => (
          <li key={ruleset.id}>
            <a href={setupLink(ruleset.id)}>
              <span class="initial" aria-hidden="true" style={{ "--hue": hueOf(ruleset.id) }}>
                {[...ruleset.title][0]}
              </span>
              <span>
                <strong>{ruleset.title}</strong> <small>{seatRange(ruleset)}</small>
                <small class="summary">{ruleset.summary}</small>
              </span>
            </a>
          </li>
        ))}
      </ul>
      <p class="soft" role="status">
        {fitting.length === 0 && `No game fits “${wanted}”.`}
      </p>
    </section>
  );
}

const hueOf = (id: string) =>
  [...id].reduce((hue, letter) => (hue * 31 + letter.charCodeAt(0)) % 360, 0);
