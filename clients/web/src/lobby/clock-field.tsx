import { useState } from "preact/hooks";
import { bank, type Clock, perMove } from "turnhall";
import { QUICK_CLOCK } from "../service/seating.ts";
import { clockLabel, milliseconds } from "../ui/words.ts";

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const DAY = 24 * 60 * MINUTE;

const CLOCKS: (Clock | undefined)[] = [
  undefined,
  bank(MINUTE, SECOND),
  bank(3 * MINUTE, 2 * SECOND),
  QUICK_CLOCK,
  bank(10 * MINUTE, 5 * SECOND),
  bank(30 * MINUTE, 20 * SECOND),
  perMove(10 * SECOND),
  perMove(30 * SECOND),
  perMove(2 * MINUTE),
  perMove(DAY),
  perMove(3 * DAY),
];

export const chosenClock = (form: FormData) => CLOCKS[Number(form.get("clock"))];

/** Whether both players must be there at once. */
export const isLive = (clock: Clock | undefined) =>
  clock?.kind.case === "perMove" ? milliseconds(clock.kind.value) < DAY : clock !== undefined;

/** A rated game must have a clock, so there the slowest one stands in for none. */
export function ClockField({ rated }: { rated: boolean }) {
  const [chosen, setChosen] = useState(0);
  return (
    <label class="field">
      Clock
      <select
        name="clock"
        value={rated && !CLOCKS[chosen] ? CLOCKS.length - 1 : chosen}
        onChange={(event) => setChosen(Number(event.currentTarget.value))}
      >
        {CLOCKS.map(
          (clock, index) =>
            (clock || !rated) && (
              <option key={index} value={index}>
                {clockLabel(clock)}
              </option>
            ),
        )}
      </select>
    </label>
  );
}
