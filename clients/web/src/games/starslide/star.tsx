import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Action, LineKind, type Space, type View } from "turnhall/starslide";
import { at, CENTRE, Chord, Dial, Piece, type Point, pointOf, SPACES } from "./shapes.tsx";

export interface Choice {
  notation: string;
  action: Action;
  origin: number;
  target: number;
}

interface StarProps {
  view: View;
  /** The space that has been picked, or 0. */
  origin: number;
  origins: Set<number>;
  /** The moves that one more press would make. */
  open: Choice[];
  /** A move to draw as a dashed line: a hint, or one that is being sent. */
  traced: Choice | undefined;
  press: (space: number) => void;
  cancel: () => void;
}

const STEPS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export function Star({ view, origin, origins, open, traced, press, cancel }: StarProps) {
  const svg = useRef<SVGSVGElement>(null);
  const [cursor, setCursor] = useState(1);
  const last = view.lastMove?.move;
  const ghost = origin > 0 && open[0]?.action === Action.PLACE;
  useSlide(svg, view);

  function onKeyDown(event: KeyboardEvent, space: number) {
    const step = STEPS[event.key];
    if (step) {
      const next = (space - 1 + step + SPACES) % SPACES;
      svg.current?.querySelectorAll<SVGElement>(".space")[next]?.focus();
    } else if (event.key === "Enter" || event.key === " ") press(space);
    else if (event.key === "Escape") cancel();
    else return;
    event.preventDefault();
  }

  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no fieldset
    <svg
      ref={svg}
      class="star"
      viewBox="-300 -300 600 600"
      role="group"
      aria-label="The star. Arrow keys go round it."
    >
      <Dial />
      {view.lines.map(({ low, high, kind, closed }) => (
        <Chord
          from={low}
          to={high}
          kind={closed ? "closed" : kind === LineKind.LONG ? "long" : "short"}
        />
      ))}
      <g>
        {last && last.origin > 0 && !origin && (
          <Chord from={last.origin} to={last.target} kind="trail" />
        )}
        {origin > 0 && open.map(({ target }) => <Chord from={origin} to={target} kind="open" />)}
        {traced && traced.origin > 0 && (
          <Chord from={traced.origin} to={traced.target} kind="advised" />
        )}
      </g>
      <circle class="socket centre" r={view.centre === undefined ? 17 : 38} />

      {view.spaces.map((space) => {
        const { number } = space;
        const arrival = open.find((choice) => choice.target === number);
        const state = arrival
          ? "target"
          : number === origin
            ? "picked"
            : origins.has(number) && !origin
              ? "origin"
              : "";
        return (
          // biome-ignore lint/a11y/useSemanticElements: SVG has no button
          <g
            key={number}
            class={`space ${state}`}
            role="button"
            data-focus={number === cursor || undefined}
            tabindex={number === cursor ? 0 : -1}
            aria-label={spoken(view, space, arrival, origins.has(number))}
            aria-pressed={number === origin}
            aria-disabled={!arrival && !origins.has(number)}
            onClick={() => press(number)}
            onFocus={() => setCursor(number)}
            onKeyDown={(event) => onKeyDown(event, number)}
          >
            <g transform={at(pointOf(number))}>
              <circle class="reach" r={44} />
              <circle class="socket" r={17} />
              <circle class="ring" r={space.piece || (ghost && state === "picked") ? 36 : 27} />
              {arrival && <circle class="landing" r={10} />}
              {traced?.target === number && <circle class="chord advised" r={34} />}
            </g>
            <text transform={at(pointOf(number, 273))}>{number}</text>
          </g>
        );
      })}

      {/* Pieces come last, so that a sliding one passes over every space. */}
      <g class="pieces">
        {view.spaces.map(({ number, piece }) =>
          piece ? (
            <g key={number} transform={at(pointOf(number))}>
              <g data-space={number}>
                <Piece seat={piece.seat} marked={piece.marked} frozen={piece.frozen} />
              </g>
            </g>
          ) : null,
        )}
        {view.centre !== undefined && (
          <g key="centre" data-space={0}>
            <title>{`Centre: ${view.players[view.centre]?.colour} piece`}</title>
            <Piece seat={view.centre} />
          </g>
        )}
        {ghost && (
          <g key="ghost" transform={at(pointOf(origin))} opacity={0.85}>
            <Piece seat={view.toMove ?? 0} />
          </g>
        )}
      </g>
    </svg>
  );
}

function spoken(
  view: View,
  { number, piece }: Space,
  arrival: Choice | undefined,
  starts: boolean,
) {
  const joined = view.lines
    .filter((line) => !line.closed && (line.low === number || line.high === number))
    .map((line) => line.low + line.high - number);
  const parts = [
    piece ? `${view.players[piece.seat]?.colour} piece` : "empty",
    piece?.marked && "under its marker",
    piece?.frozen && "frozen",
    arrival
      ? arrival.action === Action.BLOCK
        ? "block here"
        : "move here"
      : starts && "can start a move",
    `open lines to ${joined.join(" ")}`,
  ];
  return `Space ${number}: ${parts.filter(Boolean).join(", ")}`;
}

/** Slides the pieces of the last move in from where they were, whenever the game goes forward. */
function useSlide(svg: { current: SVGSVGElement | null }, view: View): void {
  const drawn = useRef(view.movesMade);
  useLayoutEffect(() => {
    const move = view.lastMove?.move;
    const forward = view.movesMade > drawn.current;
    drawn.current = view.movesMade;
    if (!move || !forward || matchMedia("(prefers-reduced-motion: reduce)").matches) return;

    const place = (space: number): Point => (space ? pointOf(space) : CENTRE);
    function slide(from: number, to: number, delay: number) {
      const [a, b] = [place(from), place(to)];
      svg.current
        ?.querySelector(`[data-space="${to}"]`)
        ?.animate(
          { translate: [`${a.x - b.x}px ${a.y - b.y}px`, "0 0"] },
          { duration: 480, delay, easing: "cubic-bezier(.4, 0, .15, 1)", fill: "backwards" },
        );
    }
    slide(move.origin, move.target, 0);
    if (move.action === Action.BLOCK) slide(move.target, 0, 260);
  }, [view.movesMade]);
}
