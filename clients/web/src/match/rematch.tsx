import { useEffect, useRef } from "preact/hooks";
import { type Match, OfferKind } from "turnhall";
import { credentialsOf, saveCredentials, tokensOfTab } from "../browser/credentials.ts";
import { go, HOME, matchLink } from "../browser/routes.ts";
import type { MatchConnection } from "../service/match-connection.ts";
import { useAttempt } from "../ui/toast.tsx";
import { propose } from "./offers.tsx";

/** Carries the tokens over to a rematch, and goes there if it is agreed while the page is open. */
export function useRematch({ id, rematchId, seat }: Match): void {
  const agreedBefore = useRef(rematchId).current;
  useEffect(() => {
    if (!rematchId) return;
    saveCredentials(rematchId, { tokens: tokensOfTab(id), hostToken: credentialsOf(id).hostToken });
    if (!agreedBefore && seat !== undefined) go(matchLink(rematchId));
  }, [rematchId]);
}

export function WhatNext({ connection, match }: { connection: MatchConnection; match: Match }) {
  const [attempt] = useAttempt();
  const again = () => attempt(() => propose(connection, match.seat, OfferKind.REMATCH));
  return (
    <div class="row">
      {match.rematchId && (
        <a class="button primary" href={matchLink(match.rematchId)}>
          Go to the rematch
        </a>
      )}
      {match.possibleOffers.includes(OfferKind.REMATCH) && match.offers.length === 0 && (
        <button type="button" class="primary" data-focus onClick={again}>
          {match.players.length > 1 ? "Rematch" : "Play again"}
        </button>
      )}
      <a class="button" href={HOME}>
        Back to the hall
      </a>
    </div>
  );
}
