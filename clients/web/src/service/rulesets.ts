import { useState } from "preact/hooks";
import type { Ruleset } from "turnhall";
import { clientWithoutRetries, explain } from "./client.ts";
import { usePolling } from "./polling.ts";

/** Fetches the server's games, and keeps trying until it has them. */
export function useRulesets() {
  const [state, setState] = useState<{ rulesets?: Ruleset[]; failure?: string }>({});
  usePolling(2000, async () => {
    try {
      setState({ rulesets: (await clientWithoutRetries.listRulesets()).rulesets });
      return false;
    } catch (error) {
      setState({ failure: explain(error) });
      return true;
    }
  });
  return state;
}

/** A newcomer's first opponent should be one that can be beaten. */
export function easyBot({ bots }: Ruleset): string {
  return (bots.find((bot) => bot.name === "search-easy") ?? bots[0])?.name ?? "";
}
