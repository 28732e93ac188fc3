import type { RatingChange } from "turnhall";
import { counted, milliseconds } from "../ui/words.ts";
import { dateLabel, gainLabel } from "./words.ts";

const [WIDTH, HEIGHT] = [320, 104];
const PLOT = { left: 38, right: WIDTH - 6, top: 8, bottom: HEIGHT - 24 };
const GRID_STEP = 50;
const MOST_DOTS = 30;

/** A rating after each game, as a line and as a table. The changes come newest first. */
export function RatingChart({ changes }: { changes: RatingChange[] }) {
  const [newest, oldest] = [changes[0], changes.at(-1)];
  if (!newest || !oldest) return null;
  const ratings = [oldest.ratingBefore, ...changes.map(({ rating }) => rating).reverse()];
  const [lowest, highest] = [Math.min(...ratings), Math.max(...ratings)];
  const floor = Math.floor(lowest / GRID_STEP) * GRID_STEP;
  const ceiling = Math.max(Math.ceil(highest / GRID_STEP) * GRID_STEP, floor + GRID_STEP);
  const x = (game: number) => PLOT.left + ((PLOT.right - PLOT.left) * game) / changes.length;
  const y = (rating: number) =>
    PLOT.bottom - ((PLOT.bottom - PLOT.top) * (rating - floor)) / (ceiling - floor);
  const words =
    `From ${Math.round(oldest.ratingBefore)} to ${Math.round(newest.rating)} in ` +
    `${counted(changes.length, "game")}. Lowest ${Math.round(lowest)}, highest ${Math.round(highest)}.`;

  return (
    <>
      <svg class="rating-chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={words}>
        {[floor, ceiling].map((rating) => (
          <g>
            <line x1={PLOT.left} x2={PLOT.right} y1={y(rating)} y2={y(rating)} />
            <text x={0} y={y(rating) + 3}>
              {rating}
            </text>
          </g>
        ))}
        <polyline points={ratings.map((rating, game) => `${x(game)},${y(rating)}`).join(" ")} />
        {changes.length <= MOST_DOTS &&
          ratings.map((rating, game) => <circle cx={x(game)} cy={y(rating)} r={2.5} />)}
        <text x={PLOT.left} y={HEIGHT - 4}>
          {dateLabel(milliseconds(oldest.time))}
        </text>
        <text x={PLOT.right} y={HEIGHT - 4} text-anchor="end">
          {dateLabel(milliseconds(newest.time))}
        </text>
      </svg>
      <details>
        <summary>Game by game</summary>
        <table class="figures">
          <thead>
            <tr>
              <th scope="col">Game</th>
              <th scope="col" class="wide">
                Date
              </th>
              <th scope="col">Change</th>
              <th scope="col">Rating</th>
            </tr>
          </thead>
          <tbody>
            {changes.map((change) => (
              <tr key={change.games}>
                <td>{change.games}</td>
                <td class="wide">{dateLabel(milliseconds(change.time))}</td>
                <td>{gainLabel(change)}</td>
                <td>{Math.round(change.rating)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </>
  );
}
