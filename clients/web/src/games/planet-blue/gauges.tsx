import { type Match, unpack } from "turnhall";
import { Colour, Ending, type Pile, type View, ViewSchema } from "turnhall/planet-blue";
import { counted } from "../../ui/words.ts";
import { COLOUR_OF, Emblem, Fan } from "./cards.tsx";
import { colourName, columnName } from "./names.ts";

/** What every choice depends on, and so stays next to the table. */
export function HandAndWater({ view, over }: { view: View; over: boolean }) {
  const { waterHeld: held, waterNeeded: needed } = view;
  // Water is spent when a turn ends, so after the game it matters only if its lack was the end.
  const showWater = !over || view.ending === Ending.DROUGHT;
  return (
    <dl class="gauges supplies panel">
      <div>
        <dt class="eyebrow">Hand</dt>
        <dd>
          <Fan pile={view.hand} />
          {!over && view.eraCards > 0 && (
            <small>The era takes {counted(view.eraCards, "card")}</small>
          )}
        </dd>
      </div>
      {showWater && (
        <div>
          <dt class="eyebrow">Water</dt>
          <dd>
            <span class="drops" aria-hidden="true">
              {Array.from({ length: Math.max(held, needed, 1) }, (_, drop) => (
                <span class={`${drop < held ? "full" : ""} ${drop < needed ? "needed" : ""}`}>
                  <Emblem colour={Colour.BLUE} />
                </span>
              ))}
            </span>
            <small>
              {held} held, {needed} needed
              {held < needed && <strong>: {needed - held} short</strong>}
            </small>
          </dd>
        </div>
      )}
    </dl>
  );
}

export function Gauges({ match }: { match: Match }) {
  const view = unpack(match.view, ViewSchema);
  const { outcome } = match;
  const aim = view.table?.aimMet ?? [];
  const met = aim.flatMap((done, column) => (done ? [columnName(column)] : []));
  return (
    <dl class="gauges panel">
      <div>
        <dt class="eyebrow">{outcome ? "Score" : "Points"}</dt>
        <dd>
          <span class="figure">{outcome ? (outcome.scores[0] ?? 0) : view.score}</span>
          {!outcome?.winners.length && <small>Only a win scores</small>}
        </dd>
      </div>
      <div>
        <dt class="eyebrow">Aim</dt>
        <dd>
          <span class="figure">
            {met.length} of {aim.length}
          </span>
          <small>
            green columns<span class="visually-hidden"> {met.join(" ")}</span>
          </small>
        </dd>
      </div>
      <div>
        <dt class="eyebrow">Deck</dt>
        <dd>
          <span class="figure">{view.deck?.count ?? 0}</span>
          <small>Turn {view.turn}</small>
        </dd>
      </div>
      <Unseen view={view} />
      <Known deck={view.deck} />
    </dl>
  );
}

/** The odds of the next draw. Cards that were spent face down are unseen too, but are not in the deck. */
function Unseen({ view: { deck, unknownGreen, unknownBlue } }: { view: View }) {
  const inDeck = deck?.faces.filter((face) => !COLOUR_OF[face]).length ?? 0;
  const elsewhere = unknownGreen + unknownBlue - inDeck;
  if (inDeck === 0) return null;
  return (
    <div class="wide">
      <dt class="eyebrow">Unseen cards</dt>
      <dd class="soft">
        {unknownGreen} green and {unknownBlue} blue:{" "}
        {elsewhere > 0
          ? `${inDeck} in the deck, and ${elsewhere} drawn face down`
          : "all in the deck"}
      </dd>
    </div>
  );
}

/** The deck from the top down, if the player has seen any of it. Unseen runs become a count. */
function Known({ deck }: { deck: Pile | undefined }) {
  const runs: { colour: Colour | undefined; count: number }[] = [];
  for (const face of deck?.faces ?? []) {
    const [colour, last] = [COLOUR_OF[face], runs.at(-1)];
    if (!colour && last && !last.colour) last.count += 1;
    else runs.push({ colour, count: 1 });
  }
  if (!runs.some((run) => run.colour)) return null;
  return (
    <div class="wide">
      <dt class="eyebrow">The deck, from the top</dt>
      <dd class="known soft">
        {runs.map(({ colour, count }) =>
          colour ? (
            <span role="img" aria-label={colourName(colour)}>
              <Emblem colour={colour} />
            </span>
          ) : (
            <span>({count} unseen)</span>
          ),
        )}
      </dd>
    </div>
  );
}
