import { Colour, Effect } from "turnhall/planet-blue";
import { GuideStep } from "../../ui/guide.tsx";
import { Icon } from "../../ui/icons.tsx";
import { Emblem, Meeting, Sideways, Upright } from "./cards.tsx";
import { colourName, effectName } from "./names.ts";

const { GREEN, BLUE, BROWN } = Colour;

const EFFECTS: [Colour, Colour, Effect, string][] = [
  [BROWN, BROWN, Effect.CLIMATE, "Draw cards to your hand."],
  [GREEN, GREEN, Effect.TRANSPIRATION, "Turn cards from the deck into water."],
  [BLUE, BROWN, Effect.FLOOD, "Turn blue cards from your hand into water, and draw as many."],
  [GREEN, BROWN, Effect.DRIFT, "Place cards from the deck."],
  [BLUE, BLUE, Effect.OASIS, "Place green cards from your hand, and draw as many."],
  [GREEN, BLUE, Effect.INTELLIGENCE, "See the top of the deck, and reorder it."],
];

export function HowToPlay() {
  const green = <Sideways left={GREEN} right={BROWN} />;
  return (
    <>
      <GuideStep
        title="Make every column green"
        picture={
          <div class="guide-cards two-levels sky">
            {green}
            {green}
            <Sideways left={BROWN} right={BLUE} />
            <Sideways left={BLUE} right={BROWN} />
          </div>
        }
      >
        You win when a turn ends with a sideways green card in each of the seven columns, at level 2
        or higher.
      </GuideStep>
      <GuideStep
        title="Tip cards"
        picture={
          <div class="guide-cards sky">
            <Upright colour={GREEN} />
            <Icon name="forward" />
            {green}
          </div>
        }
      >
        <b>Tap an upright card, then the way to tip it.</b> Each end that touches a neighbour is a
        contact. <b>Tap an effect for each contact.</b> The two colours that meet decide it, and a
        higher level moves more cards.
      </GuideStep>
      <ul class="plain guide-effects" aria-label="The effects">
        {EFFECTS.map(([left, right, effect, words]) => (
          <li>
            <Meeting halves={[left, right]} />
            <p>
              <b>{effectName(effect)}</b>{" "}
              <small>
                ({colourName(left)} and {colourName(right)})
              </small>{" "}
              {words}
            </p>
          </li>
        ))}
      </ul>
      <GuideStep
        title="Gather water"
        picture={
          <div class="guide-cards sky">
            {green}
            <Emblem colour={BLUE} />
          </div>
        }
      >
        Each card that wears a drop needs one water, made in the same turn. A green end that lies
        against a blue end needs none.
      </GuideStep>
      <GuideStep
        title="Build the next level"
        picture={
          <div class="guide-cards stacked sky">
            <span class="card upright gap">
              <Emblem colour={GREEN} />
            </span>
            {green}
          </div>
        }
      >
        <b>Tap “End the main phase”, then outlined cells</b> to start a new level from your hand,
        with one card for each level that stands. With too little water or too few cards you would
        lose, and the page warns you first.
      </GuideStep>
    </>
  );
}
