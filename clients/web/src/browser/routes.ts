// Every address is a fragment, which a browser never sends: invite codes stay out of servers' logs.

import { useEffect } from "preact/hooks";
import { Signal, useSignal } from "./signal.ts";

export interface MatchRoute {
  page: "match";
  id: string;
  invite: string;
  /** Whether the link is for spectators, and so offers no seat. */
  watching: boolean;
}

export type Route =
  | { page: "home" | "profile" | "leaderboards" | "unknown" }
  | { page: "leaderboard"; ruleset: string; day: string }
  | { page: "user"; userId: string }
  | { page: "setup"; ruleset: string }
  | { page: "link"; code: string }
  | { page: "challenge"; userId: string; ruleset: string }
  | MatchRoute;

export const HOME = "#/";

export const PROFILE = "#/profile";

export const LEADERBOARDS = "#/leaderboard";

export const leaderboardLink = (ruleset: string, day = "") =>
  day ? `${LEADERBOARDS}/${ruleset}/${day}` : `${LEADERBOARDS}/${ruleset}`;

export const userLink = (userId: string) => `#/user/${userId}`;

export const deviceLink = (code: string) => `#/link/${code}`;

export const challengeLink = (userId: string, ruleset = "") =>
  ruleset ? `#/challenge/${userId}/${ruleset}` : `#/challenge/${userId}`;

export const setupLink = (ruleset: string) => `#/new/${ruleset}`;

export const matchLink = (id: string, invite = "") =>
  invite ? `#/match/${id}/invite/${invite}` : `#/match/${id}`;

export const watchLink = (id: string) => `#/match/${id}/watch`;

export const absolute = (link: string) => location.origin + location.pathname + link;

export const go = (link: string) => location.assign(link);

/** A device's code is as good as a key, so it leaves the address bar as soon as it has been read. */
function takeFragment(): string {
  const { hash } = location;
  if (hash.startsWith(deviceLink(""))) history.replaceState(null, "", "#/link");
  return hash;
}

const fragment = new Signal(takeFragment());
addEventListener("hashchange", () => fragment.set(takeFragment()));

export function useRoute(): Route {
  const [page, id, purpose = "", invite = ""] = useSignal(fragment).split("/").slice(1);
  if (!page) return { page: "home" };
  if (page === "profile") return { page };
  if (page === "leaderboard")
    return id ? { page, ruleset: id, day: purpose } : { page: "leaderboards" };
  if (page === "user" && id) return { page, userId: id };
  if (page === "link") return { page, code: id ?? "" };
  if (page === "challenge" && id) return { page, userId: id, ruleset: purpose };
  if (page === "new" && id) return { page: "setup", ruleset: id };
  if (page === "match" && id) return { page: "match", id, invite, watching: purpose === "watch" };
  return { page: "unknown" };
}

export function useTitle(...parts: string[]): void {
  const title = [...parts.filter(Boolean), "Turnhall"].join(" · ");
  useEffect(() => {
    document.title = title;
  }, [title]);
}
