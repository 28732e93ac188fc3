import { guestName, LONGEST_NAME, rename, typedName } from "../browser/name.ts";
import { HOME, matchLink } from "../browser/routes.ts";
import { useSignal } from "../browser/signal.ts";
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

/** `awaited` holds the ids of other matches in which it is the player's turn. */
export function SiteHeader({ awaited }: { awaited: string[] }) {
  const [first, second] = awaited;
  return (
    <header class="site-header">
      <a class="brand" href={HOME}>
        <img src="icon.svg" alt="" width={30} height={30} />
        Turnhall
      </a>
      <div aria-live="polite">
        {first && (
          <a class="button primary" href={second ? HOME : matchLink(first)}>
            Your turn in {second ? `${awaited.length} games` : "a game"}
          </a>
        )}
      </div>
      <button type="button" class="quiet" aria-label="Switch light and dark" onClick={switchTheme}>
        <Icon name="theme" />
      </button>
    </header>
  );
}

export function NameField() {
  const name = useSignal(typedName);
  return (
    <label class="field">
      Your name
      <input
        value={name}
        placeholder={guestName}
        maxLength={LONGEST_NAME}
        autocomplete="nickname"
        onInput={(event) => rename(event.currentTarget.value)}
      />
    </label>
  );
}
