// Every address is a fragment, which a browser never sends: invite codes stay out of servers' logs.

import { useEffect, useState } from "preact/hooks";

export interface MatchRoute {
  page: "match";
  id: string;
  invite: string;
  /** Whether the link is for spectators, and so offers no seat. */
  watching: boolean;
}

export type Route = { page: "home" | "unknown" } | { page: "setup"; ruleset: string } | MatchRoute;

export const HOME = "#/";

export const setupLink = (ruleset: string) => `#/new/${ruleset}`;

export const matchLink = (id: string, invite = "") =>
  invite ? `#/match/${id}/invite/${invite}` : `#/match/${id}`;

export const watchLink = (id: string) => `#/match/${id}/watch`;

export const absolute = (link: string) => location.origin + location.pathname + link;

export const go = (link: string) => location.assign(link);

export function useRoute(): Route {
  const [fragment, setFragment] = useState(location.hash);
  useEffect(() => {
    const follow = () => setFragment(location.hash);
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  const [page, id, purpose, invite = ""] = fragment.split("/").slice(1);
  if (!page) return { page: "home" };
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
