import { guestName, LONGEST_NAME, rename, typedName } from "../browser/name.ts";
import { HOME } from "../browser/routes.ts";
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

export function SiteHeader() {
  return (
    <header class="site-header">
      <a class="brand" href={HOME}>
        <img src="icon.svg" alt="" width={30} height={30} />
        Turnhall
      </a>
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
