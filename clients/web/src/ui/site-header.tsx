import { HOME, LEADERBOARDS, matchLink, PROFILE } from "../browser/routes.ts";
import { browserStorage } from "../browser/storage.ts";
import { Icon } from "./icons.tsx";

const page = document.documentElement;
page.dataset.theme = browserStorage.load<string>("theme") ?? "";

function switchTheme(): void {
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (page.dataset.theme || usual) === "dark" ? "light" : "dark";
  // Going back to the system's theme means following it again.
  page.dataset.theme = next === usual ? "" : next;
  browserStorage.save("theme", page.dataset.theme);
}

interface SiteHeaderProps {
  /** The ids of other matches in which it is the player's turn. */
  awaited: string[];
  /** The ids of the challenges that the player has yet to answer. */
  challenges: string[];
}

export function SiteHeader({ awaited, challenges }: SiteHeaderProps) {
  const [first, second] = awaited.length > 0 ? awaited : challenges;
  const call =
    awaited.length > 0
      ? `Your turn in ${second ? `${awaited.length} games` : "a game"}`
      : second
        ? `${challenges.length} challenges`
        : "A challenge";
  return (
    <header class="site-header">
      <a class="brand" href={HOME}>
        <img src="icon.svg" alt="" width={30} height={30} />
        Turnhall
      </a>
      <div aria-live="polite">
        {first && (
          <a class="button primary" href={second ? HOME : matchLink(first)}>
            {call}
          </a>
        )}
      </div>
      <a class="button quiet" href={LEADERBOARDS} aria-label="Leaderboards" title="Leaderboards">
        <Icon name="cup" />
      </a>
      <a class="button quiet" href={PROFILE} aria-label="Your profile" title="Your profile">
        <Icon name="person" />
      </a>
      <button type="button" class="quiet" aria-label="Switch light and dark" onClick={switchTheme}>
        <Icon name="theme" />
      </button>
    </header>
  );
}
