import "./lobby.css";
import { useState } from "preact/hooks";
import type { Ruleset } from "turnhall";
import { BanNotice } from "../account/ban-notice.tsx";
import { setupLink, useTitle } from "../browser/routes.ts";
import { GAME_UIS } from "../games/game-ui.ts";
import { DailyDeals } from "../rankings/daily-deals.tsx";
import { hasDailyDeal } from "../rankings/words.ts";
import { isChallenged } from "../service/challenges.ts";
import { CLOSED_LOBBY } from "../service/client.ts";
import { awaitsMove, useOwnMatches } from "../service/own-matches.ts";
import { ErrorMessage } from "../ui/error-message.tsx";
import { NameField } from "../ui/name-field.tsx";
import { seatRange } from "../ui/words.ts";
import { Featured } from "./featured.tsx";
import { ListedTables, useListing } from "./listed-tables.tsx";
import { Opening } from "./opening.tsx";
import { OwnMatches } from "./own-matches.tsx";

const FEW_ENOUGH_TO_SCAN = 8;

export function HomePage({ rulesets }: { rulesets: Ruleset[] }) {
  const own = useOwnMatches();
  const challenged = own.some(({ match }) => isChallenged(match));
  useTitle(own.some(awaitsMove) ? "Your turn" : challenged ? "A challenge" : "");
  const listing = useListing();
  const featured = [...GAME_UIS.keys()].flatMap((id) => rulesets.filter((each) => each.id === id));
  const others = rulesets.filter((each) => !featured.includes(each));
  const dealt = [...featured, ...others].filter(hasDailyDeal);
  return (
    <div class="home">
      <div class="home-notices">
        <p class={listing.unreachable ? "offline" : "visually-hidden"} role="status">
          {listing.unreachable && "Connection lost. Reconnecting…"}
        </p>
        <ErrorMessage />
      </div>
      <header class="hero">
        <div>
          <h1>
            Pull up a chair. <span>Pick a game.</span>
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
      <BanNotice />
      <OwnMatches rulesets={rulesets} />
      {dealt.length > 0 && !listing.closed && <DailyDeals games={dealt} />}
      <div class="columns">
        {featured.map((ruleset) => (
          <Featured key={ruleset.id} ruleset={ruleset} closed={listing.closed} />
        ))}
      </div>
      {!listing.closed && <ListedTables rulesets={rulesets} listing={listing} />}
      {others.length > 0 && !listing.closed && <GameList rulesets={rulesets} others={others} />}
    </div>
  );
}

/** Lists the games that are not featured, and searches them all. */
function GameList({ rulesets, others }: { rulesets: Ruleset[]; others: Ruleset[] }) {
  const [wanted, setWanted] = useState("");
  const fitting = (wanted.trim() ? rulesets : others)
    .filter(({ title, summary }) =>
      [title, summary].some((text) => bare(text).includes(bare(wanted))),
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
              <Opening ruleset={ruleset} />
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

/** Leaves only letters and digits, since people differ on case, accents, spaces and hyphens. */
const bare = (text: string) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
