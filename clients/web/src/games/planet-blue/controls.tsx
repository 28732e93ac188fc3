import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { type Move as LegalMove, unpack } from "turnhall";
import {
  Colour,
  type Effect,
  type Move,
  MoveSchema,
  Phase,
  Side,
  type View,
} from "turnhall/planet-blue";
import { Icon } from "../../ui/icons.tsx";
import { capitalised, counted } from "../../ui/words.ts";
import { Fan, Meeting, Sideways, Upright } from "./cards.tsx";
import { cellName, colourName, effectName, sideName } from "./names.ts";

type Actions = { [A in Move["action"] as A["case"] & string]: A["value"] };
type Kind = keyof Actions;

/** A legal move of one kind. */
interface Choice<K extends Kind> {
  notation: string;
  action: Actions[K];
  move: Move;
}

type Choices = { [K in Kind]: Choice<K>[] };

export function byKind(moves: LegalMove[]): Choices {
  const choices: Choices = { tip: [], resolve: [], place: [], putBack: [], end: [] };
  for (const { notation, detail } of moves) {
    const move = unpack(detail, MoveSchema);
    if (!move.action.case) continue;
    const alike: Choice<Kind>[] = choices[move.action.case];
    alike.push({ notation, action: move.action.value, move });
  }
  return choices;
}

interface ControlsProps {
  view: View;
  choices: Choices;
  /** The card that has been picked for tipping, or "". */
  cell: string;
  /** The colours that may be placed, and the one that will be. */
  colours: Colour[];
  colour: Colour;
  pickColour: (colour: Colour) => void;
  hint: string;
  play: (notation: string) => void;
}

export function Controls(props: ControlsProps) {
  const { tip, resolve, place, end } = props.choices;
  const Part =
    tip.length || end.length
      ? Tipping
      : resolve.length
        ? Contacts
        : place.length
          ? Placing
          : PuttingBack;
  return (
    <section class="panel controls" aria-label="Your choices">
      <Part {...props} />
    </section>
  );
}

interface MoveButtonProps extends Pick<ControlsProps, "hint" | "play"> {
  choice: Choice<keyof Choices>;
  /** Stands in for the move's own description. */
  text?: ComponentChildren;
  children?: ComponentChildren;
}

function MoveButton({ choice: { notation, move }, hint, play, text, children }: MoveButtonProps) {
  return (
    <button
      type="button"
      class={`move ${move.warning ? "loses" : ""} ${notation === hint ? "hinted" : ""}`}
      data-focus
      data-move={notation}
      onClick={() => play(notation)}
    >
      {move.warning ? <Icon name="warning" /> : children}
      <span>{text ?? move.description}</span>
    </button>
  );
}

function Tipping(props: ControlsProps) {
  const { view, choices, cell } = props;
  const card = view.table?.cards.find((each) => cellName(each.cell) === cell);
  const tips = choices.tip.filter((choice) => cellName(choice.action.cell) === cell);
  return (
    <>
      <h3>
        {tips.length
          ? `Tip ${cell} which way?`
          : choices.tip.length
            ? "Choose an upright card to tip"
            : "No card is left to tip"}
      </h3>
      {view.lastMove === "" && !card && (
        <p class="soft">
          The aim is a sideways green card at level 2 or higher in every column. A drop on a card
          means that it needs water each turn.
        </p>
      )}
      {card && tips.length > 0 && (
        <div class="pair">
          {tips.map((choice) => (
            <MoveButton
              key={choice.notation}
              {...props}
              choice={choice}
              text={<TipText choice={choice} colour={card.colour} />}
            >
              {choice.action.side === Side.LEFT ? (
                <Sideways left={card.colour} right={Colour.BROWN} />
              ) : (
                <Sideways left={Colour.BROWN} right={card.colour} />
              )}
            </MoveButton>
          ))}
        </div>
      )}
      <div class="row">
        {choices.end.map((choice) => (
          <MoveButton
            {...props}
            choice={choice}
            text={`End the main phase${choice.move.warning ? " and lose" : ""}`}
          />
        ))}
      </div>
    </>
  );
}

function TipText({ choice: { action, move }, colour }: { choice: Choice<"tip">; colour: Colour }) {
  return (
    <>
      {capitalised(colourName(colour))} to the {sideName(action.side)}
      {move.contacts.map(({ side, effects }) => (
        <small>
          {capitalised(sideName(side))} contact: {effects.map(effectName).join(" or ")}
        </small>
      ))}
      {move.contacts.length === 0 && <small>No contact</small>}
    </>
  );
}

function Contacts(props: ControlsProps) {
  const { view, choices } = props;
  return (
    <>
      <h3>Resolve a contact of {cellName(view.tipped)}</h3>
      <div class="pair">
        {view.contacts.map(({ side, colour, meets, effects }) => (
          <fieldset key={side} class="contact">
            <legend class="eyebrow">{sideName(side)} contact</legend>
            {effects.map((effect, index) => {
              const halves = [colour, meets[index] ?? Colour.BROWN];
              const counts = choices.resolve.filter(
                ({ action }) => action.side === side && action.effect === effect,
              );
              return (
                <EffectChoice key={effect} {...props} counts={counts} effect={effect}>
                  <Meeting halves={side === Side.LEFT ? halves.toReversed() : halves} />
                </EffectChoice>
              );
            })}
          </fieldset>
        ))}
      </div>
    </>
  );
}

interface EffectChoiceProps extends Omit<MoveButtonProps, "choice"> {
  effect: Effect;
  counts: Choice<"resolve">[];
}

/** One effect in words, with a row of numbers where it leaves the count to the player. */
function EffectChoice({ effect, counts, ...button }: EffectChoiceProps) {
  const [picked, setPicked] = useState(button.hint);
  const group = useId();
  const choice =
    counts.find((each) => each.notation === picked) ??
    counts.findLast((each) => !each.move.warning) ??
    counts[0];
  if (!choice) return null;
  return (
    <div class="effect">
      <MoveButton {...button} choice={choice} />
      {counts.length > 1 && (
        <div class="counts" role="radiogroup" aria-label={`Cards for ${effectName(effect)}`}>
          <small aria-hidden="true">Cards</small>
          {counts.map(({ notation, action }) => (
            <label>
              <input
                type="radio"
                name={group}
                value={notation}
                checked={notation === choice.notation}
                onChange={() => setPicked(notation)}
              />
              {action.count}
            </label>
          ))}
        </div>
      )}
    </div>
  );
}

function Placing({ view, colours, colour, pickColour }: ControlsProps) {
  const era = view.phase === Phase.ERA;
  const count = era ? view.eraCards : (view.toPlace?.count ?? 0);
  return (
    <>
      <h3>
        {era
          ? `A new era: place ${counted(count, "card")} from your hand`
          : `Place ${counted(count, "card")}`}
      </h3>
      {!era && <Fan pile={view.toPlace} />}
      {colours.length > 1 && (
        <div class="row">
          {colours.map((each) => (
            <button
              type="button"
              class="move"
              aria-pressed={each === colour}
              onClick={() => pickColour(each)}
            >
              <Upright colour={each} />
              {capitalised(colourName(each))}
              {each === colour && <Icon name="tick" />}
            </button>
          ))}
        </div>
      )}
      <p class="soft">Choose an outlined cell for a {colourName(colour)} card.</p>
    </>
  );
}

function PuttingBack(props: ControlsProps) {
  return (
    <>
      <h3>Put back what you have seen</h3>
      <Fan pile={props.view.toPutBack} />
      <div class="pair">
        {props.choices.putBack.map((choice) => (
          <MoveButton key={choice.notation} {...props} choice={choice}>
            <Upright colour={choice.action.colour} />
          </MoveButton>
        ))}
      </div>
    </>
  );
}
