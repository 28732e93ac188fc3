import { type Match, OfferKind } from "turnhall";
import { client } from "../service/client.ts";
import type { MatchConnection } from "../service/match-connection.ts";
import { useAttempt } from "../ui/toast.tsx";
import { namesOf } from "../ui/words.ts";

/** Makes an offer. Others at this screen have seen the click, so only a draw asks them. */
export async function propose(
  connection: MatchConnection,
  seat: number | undefined,
  kind: OfferKind,
) {
  const { id } = connection;
  const match = await connection.act(seat, (token) => client.makeOffer(id, kind, { token }));
  const offer = match?.offers.find((each) => each.kind === kind);
  if (!offer || kind === OfferKind.DRAW) return;
  for (const other of offer.waitingFor.filter((each) =>
    connection.state.value.seats.includes(each),
  )) {
    await connection.act(other, (token) => client.answerOffer(id, offer.revision, true, { token }));
  }
}

export function Offers({
  connection,
  match,
  seats,
}: {
  connection: MatchConnection;
  match: Match;
  seats: number[];
}) {
  const [attempt] = useAttempt();
  const panels = match.offers.map(({ kind, seat, revision, waitingFor }) => {
    const asked = waitingFor.find((each) => seats.includes(each));
    const answer = (accept: boolean) => () =>
      attempt(
        () =>
          connection.act(asked, (token) =>
            client.answerOffer(match.id, revision, accept, { token }),
          ),
        `${revision} ${asked}`,
      );
    const what = OfferKind[kind]?.toLowerCase() ?? "change";
    return (
      <section key={revision} class="panel notice" aria-label={`Proposed ${what}`}>
        <p>
          <strong>
            {namesOf(match, [seat])} proposes a {what}.
          </strong>{" "}
          {(asked === undefined || seats.length > 1) &&
            `Waiting for ${namesOf(match, waitingFor)}.`}
        </p>
        {asked !== undefined && (
          <div class="row">
            <button type="button" class="primary" onClick={answer(true)}>
              Accept
            </button>
            <button type="button" onClick={answer(false)}>
              Decline
            </button>
          </div>
        )}
      </section>
    );
  });
  return <div class="offers stack">{panels}</div>;
}
