import { useState } from "preact/hooks";
import { MatchStatus, type MatchSummary, type Ruleset, Unavailable } from "turnhall";
import { isOwnUser } from "../browser/account.ts";
import { credentialsOf } from "../browser/credentials.ts";
import { matchLink } from "../browser/routes.ts";
import { explain, reader, reasonOf } from "../service/client.ts";
import { usePolling } from "../service/polling.ts";
import { joinAndGo } from "../service/seating.ts";
import { clearUnreachable, useAttempt } from "../ui/error-message.tsx";
import { terms } from "../ui/words.ts";
import { MatchRow } from "./match-row.tsx";

const PAGE_SIZE = 10;
const REFRESH_MS = 3000;
const TIMEOUT_MS = 4000;

interface Listing {
  matches: MatchSummary[];
  /** Whether the lobby needs the operator key. */
  closed: boolean;
  unreachable?: boolean;
  failure?: string;
  /** Fetches another page, if there is one. */
  showMore?: () => void;
}

/** Keeps the listed matches fresh: those that wait for players, and then those in play. */
export function useListing(): Listing {
  const [pages, setPages] = useState(1);
  const [listing, setListing] = useState<Listing>({ matches: [], closed: false });

  async function refresh(): Promise<boolean> {
    if (document.hidden) return true;
    const fresh: Listing = { matches: [], closed: false };
    try {
      for (const status of [MatchStatus.WAITING, MatchStatus.PLAYING]) {
        let pageToken = "";
        for (let page = 0; page < pages && (pageToken || !page); page++) {
          const found = await reader(TIMEOUT_MS).listMatches({
            status,
            pageToken,
            pageSize: PAGE_SIZE,
          });
          fresh.matches.push(...found.matches);
          pageToken = found.nextPageToken;
        }
        if (pageToken) fresh.showMore = () => setPages(pages + 1);
      }
    } catch (error) {
      fresh.closed = reasonOf(error) === "OPERATOR_KEY_MISSING";
      fresh.unreachable = error instanceof Unavailable;
      fresh.failure = explain(error);
    }
    if (!fresh.unreachable) clearUnreachable();
    setListing(fresh);
    return true;
  }

  usePolling(REFRESH_MS, refresh, [pages]);
  return listing;
}

export function ListedTables({ rulesets, listing }: { rulesets: Ruleset[]; listing: Listing }) {
  const [attempt, busy] = useAttempt();
  const { matches, failure, showMore } = listing;

  return (
    <section class="stack" aria-label="Open tables" aria-busy={busy}>
      <h2>Open tables</h2>
      <ul class="plain rows">
        {matches.map((match) => {
          const { id, status, settings } = match;
          const ruleset = rulesets.find((each) => each.id === match.ruleset);
          const seated =
            credentialsOf(id).tokens.length > 0 ||
            match.players.some((each) => isOwnUser(each.userId));
          const open = status === MatchStatus.WAITING && match.players.some((each) => each.open);
          const joinable = !seated && open && !settings?.inviteOnly;
          return (
            ruleset && (
              <MatchRow
                key={id}
                ruleset={ruleset}
                players={match.players}
                note={terms(ruleset, match)}
              >
                {joinable && (
                  <button
                    type="button"
                    class="primary"
                    onClick={() => attempt(() => joinAndGo(id, ruleset))}
                  >
                    Join
                  </button>
                )}
                {!joinable && (seated || !settings?.noSpectators) && (
                  <a class="button" href={matchLink(id)}>
                    {seated ? "Return" : "Watch"}
                  </a>
                )}
              </MatchRow>
            )
          );
        })}
        {matches.length === 0 && (
          <li class="soft">
            {failure ??
              "None just now. To open one, choose a game’s options and tick “List in the hall”."}
          </li>
        )}
      </ul>
      {showMore && (
        <button type="button" onClick={showMore}>
          Show more
        </button>
      )}
    </section>
  );
}
