import { GuideStep } from "../../ui/guide.tsx";
import { at, Chord, Dial, Piece, pointOf, SPACES, StarLines } from "./shapes.tsx";

export function HowToPlay() {
  return (
    <>
      <GuideStep
        title="Be the last to slide"
        picture={<Picture pieces={{ 1: 1, 4: 0, 7: 0, 8: 0, 11: 0 }} from={1} to={[4, 7, 8, 11]} />}
      >
        Pieces slide along the lines to empty spaces, and the star fills up. When a player has no
        move left, whoever slid last wins.
      </GuideStep>
      <GuideStep
        title="First, place your pieces"
        picture={<Picture pieces={{ 1: 0 }} from={1} to={[4, 7, 8, 11]} />}
      >
        <b>Tap a ringed space, then a space that lights up.</b> A piece from your hand lands on the
        first and slides to the second. Tap the first again to change your mind.
      </GuideStep>
      <GuideStep
        title="Then slide them"
        picture={
          <Picture pieces={{ 1: 0, 4: 1, 6: 0, 8: 1, 11: 1 }} marked={6} from={1} to={[7]} />
        }
      >
        Once you cannot place, <b>tap a ringed piece, then where it goes.</b> The piece that you
        moved last wears your star, and cannot move on your next turn.
      </GuideStep>
      <GuideStep
        title="Block, and return"
        picture={<Picture pieces={{ 7: 0, 4: 1, 10: 1 }} marked={7} centre />}
      >
        Slide along a long line <b>onto your own piece</b> to push it to the centre. That closes
        every long line. On your next turn, <b>tap an empty space</b> to return it. A return is not
        a slide, so you lose if it leaves the next player with no move.
      </GuideStep>
    </>
  );
}

interface PictureProps {
  /** The seat that has a piece on each space. */
  pieces: Record<number, number>;
  marked?: number;
  from?: number;
  to?: number[];
  centre?: boolean;
}

function Picture({ pieces, marked, from = 0, to = [], centre = false }: PictureProps) {
  const spaces = Array.from({ length: SPACES }, (_, index) => index + 1);
  return (
    <svg viewBox="-300 -300 600 600" aria-hidden="true">
      <Dial />
      <StarLines closed={centre} />
      {to.map((target) => (
        <Chord from={from} to={target} kind="open" />
      ))}
      {spaces.map((space) => {
        const seat = pieces[space];
        return (
          <g transform={`${at(pointOf(space))} scale(1.6)`}>
            <circle class="socket" r={12} />
            {to.includes(space) && <circle class="landing" r={16} />}
            {seat !== undefined && <Piece seat={seat} marked={space === marked} />}
          </g>
        );
      })}
      {centre && (
        <g transform="scale(1.6)">
          <Piece seat={0} />
        </g>
      )}
    </svg>
  );
}
