import { useEffect, useRef } from "preact/hooks";
import { type Match, OfferKind } from "turnhall";
import { keep, keysOf, tokensHere } from "../browser/keyring.ts";
import { go, HOME, matchLink } from "../browser/routes.ts";
import type { Sitting } from "../service/sitting.ts";
import { useAttempt } from "../ui/toast.tsx";
import { propose } from "./offers.tsx";

/** Carries the tokens over to a rematch, and goes there if it is agreed while the page is open. */
export function useRematch({ id, rematchId, seat }: Match): void {
  const agreedBefore = useRef(rematchId).current;
  useEffect(() => {
    if (!rematchId) return;
    keep(rematchId, { tokens: tokensHere(id), hostToken: keysOf(id).hostToken });
    if (!agreedBefore && seat !== undefined) go(matchLink(rematchId));
  }, [rematchId]);
}

export function WhatNext({ sitting, match }: { sitting: Sitting; match: Match }) {
  const [attempt] = useAttempt();
  const again = () => attempt(() => propose(sitting, match.seat, OfferKind.REMATCH));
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
