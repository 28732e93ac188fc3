import { at, Chord, Dial, Piece, pointOf, SPACES } from "./shapes.tsx";

const OWNERS = [0, null, 1, 0, null, 1, 0, null, 1, null, 0, 1, null];

export function Cover() {
  const spaces = OWNERS.map((seat, index) => ({ seat, number: index + 1 }));
  const further = (number: number, step: number) => ((number + step - 1) % SPACES) + 1;
  return (
    <svg class="cover star-cover" viewBox="-480 -310 960 480" aria-hidden="true">
      <Dial />
      {spaces.map(({ number }) => (
        <>
          <Chord from={number} to={further(number, 3)} kind="short" />
          <Chord from={number} to={further(number, 6)} kind="long" />
        </>
      ))}
      {spaces.map(({ seat, number }) => (
        <g transform={at(pointOf(number))}>
          <circle class="socket" r={17} />
          {seat !== null && <Piece seat={seat} marked={number === 1 || number === 3} />}
        </g>
      ))}
    </svg>
  );
}
