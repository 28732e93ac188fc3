import { useState } from "preact/hooks";
import { type Card, Colour, type View } from "turnhall/planet-blue";
import { Icon } from "../../ui/icons.tsx";
import { counted } from "../../ui/words.ts";
import { Emblem, Sideways, Upright } from "./cards.tsx";
import { cellName, colourName, columnName } from "./names.ts";

/** What pressing a cell does: it picks the card there, or places one of a colour. */
export interface Press {
  act: () => void;
  picked?: boolean;
  label?: string;
  colour?: Colour;
  hinted?: boolean;
}

const STEPS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export function Strata({ view, presses }: { view: View; presses: Map<string, Press> }) {
  const [lastCursor, setCursor] = useState("");
  const { cards = [], height = 1, aimMet = [] } = view.table ?? {};
  const cardAt = new Map(cards.map((card) => [cellName(card.cell), card]));
  // A spare level on top keeps the table from jumping when the era phase opens one.
  const top = Math.max(height + 1, 3);
  const levels = Array.from({ length: top }, (_, index) => top - index);
  // The table is one tab stop, so that a picked card's choices are one Tab away.
  const cursor = presses.has(lastCursor) ? lastCursor : [...presses.keys()][0];

  function onKeyDown(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const buttons = [...(event.currentTarget as Element).querySelectorAll("button")];
    const here = buttons.indexOf(event.target as HTMLButtonElement);
    buttons.at((here + step) % buttons.length)?.focus();
  }

  function cell(name: string) {
    const [card, press] = [cardAt.get(name), presses.get(name)];
    const face = card && <TableCard card={card} />;
    if (!press) {
      if (!card) return <span key={name} class="cell" />;
      const active = name === cellName(view.tipped) ? "active" : "";
      return (
        <span key={name} class={`cell ${active}`} role="img" aria-label={spoken(card)}>
          {face}
        </span>
      );
    }
    return (
      <button
        key={`${name} ${Boolean(card)}`}
        type="button"
        class={`cell ${card ? "" : "vacant"} ${press.picked || press.hinted ? "active" : ""}`}
        tabIndex={name === cursor ? 0 : -1}
        data-focus={name === cursor || undefined}
        aria-label={card ? spoken(card) : press.label}
        aria-pressed={press.picked}
        onFocus={() => setCursor(name)}
        onClick={press.act}
      >
        {face ?? (
          <span class="card upright gap">{press.colour && <Emblem colour={press.colour} />}</span>
        )}
      </button>
    );
  }

  return (
    <fieldset
      class="strata sky"
      aria-label="The strata. Arrow keys move between cards."
      onKeyDown={onKeyDown}
    >
      {levels.map((level) => (
        <div key={level} class="level">
          <span class="level-name" aria-hidden="true">
            {level}
          </span>
          {aimMet.map((_, column) => cell(cellName({ column, level })))}
        </div>
      ))}
      <div class="level bedrock" aria-hidden="true">
        <span />
        {aimMet.map((met, column) => (
          <span class={met ? "met" : ""}>
            {columnName(column)}
            {met && <Icon name="tick" />}
          </span>
        ))}
      </div>
    </fieldset>
  );
}

function TableCard({ card }: { card: Card }) {
  if (!card.sideways) return <Upright colour={card.colour} />;
  return (
    <>
      <Sideways left={card.left} right={card.right} />
      {card.needsWater && (
        <span class="needs-water" title="Needs water">
          <Emblem colour={Colour.BLUE} />
        </span>
      )}
    </>
  );
}

function spoken(card: Card): string {
  const lie = card.sideways
    ? `sideways, ${colourName(card.left)} left and ${colourName(card.right)} right`
    : `upright ${colourName(card.colour)}`;
  const thirst = card.needsWater ? ", needs water" : "";
  return `${cellName(card.cell)}: ${lie}${thirst}, ${counted(card.points, "point")}`;
}
