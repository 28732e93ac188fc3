import { type Match, unpack } from "turnhall";
import { Colour, type Pile, ViewSchema } from "turnhall/planet-blue";
import { counted } from "../../ui/words.ts";
import { COLOUR_OF, Emblem, Fan } from "./cards.tsx";
import { colourName, columnName } from "./names.ts";

export function Gauges({ match }: { match: Match }) {
  const view = unpack(match.view, ViewSchema);
  const { waterHeld: held, waterNeeded: needed } = view;
  const aim = view.table?.aimMet ?? [];
  const met = aim.flatMap((done, column) => (done ? [columnName(column)] : []));
  return (
    <dl class="gauges panel">
      <div class="wide">
        <dt class="eyebrow">Hand</dt>
        <dd>
          <Fan pile={view.hand} />
          {view.eraCards > 0 && <small>The era phase takes {counted(view.eraCards, "card")}</small>}
        </dd>
      </div>
      <div class="wide">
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
            {held} held, {needed} needed{held < needed && <strong>: {needed - held} short</strong>}
          </small>
        </dd>
      </div>
      <div>
        <dt class="eyebrow">Score</dt>
        <dd>
          <span class="figure">{view.score}</span>
          <small>Turn {view.turn}</small>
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
          <small>
            {view.unknownGreen} green and {view.unknownBlue} blue are unseen
          </small>
        </dd>
      </div>
      <Known deck={view.deck} />
    </dl>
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
