import { useRef } from "preact/hooks";
import type { Option } from "../../index.js";
import { optionLabel } from "../words.js";
import type { FieldProps } from "./option-field.js";

/** Reads a pick's value, less any item that is not on offer, or not that often. */
export function picksIn(value: string, choices: string[]): string[] {
  return positionsOf(value, choices, []).map((position) => choices[position] as string);
}

/** Finds each picked item a place of its own in the row. Among equal items, a tapped one wins. */
function positionsOf(value: string, choices: string[], tapped: number[]): number[] {
  const free = new Set([...tapped, ...choices.keys()]);
  const items: string[] = value.startsWith("[") ? JSON.parse(value) : [];
  return items.flatMap((item) => {
    const position = [...free].find((each) => choices[each] === item);
    return position !== undefined && free.delete(position) ? position : [];
  });
}

export function tally(count: number, { minValue, maxValue }: Option): string {
  if (minValue === maxValue) return `${count} of ${maxValue} chosen`;
  return `${count} chosen; pick ${minValue === 0 ? "up" : minValue} to ${maxValue}`;
}

/** A row of toggles, with one for each copy of an item. The order of the taps is kept. */
export function PickField({ option, value, onChange }: FieldProps) {
  const { choices, maxValue } = option;
  const tapped = useRef<number[]>([]);
  const picked = positionsOf(value, choices, tapped.current);
  const full = maxValue !== 1 && picked.length >= maxValue;

  function toggle(position: number) {
    if (picked.includes(position)) tapped.current = picked.filter((each) => each !== position);
    else if (full) return;
    else tapped.current = maxValue === 1 ? [position] : [...picked, position];
    onChange(JSON.stringify(tapped.current.map((each) => choices[each])));
  }

  return (
    <fieldset class="field wide pick" aria-label={optionLabel(option.name)}>
      <p>
        {optionLabel(option.name)} <small aria-live="polite">{tally(picked.length, option)}</small>
      </p>
      <div class="row" data-repeatable>
        {choices.map((choice, position) => (
          <button
            type="button"
            aria-pressed={picked.includes(position)}
            aria-disabled={full && !picked.includes(position)}
            onClick={() => toggle(position)}
          >
            {option.labels[position] || choice}
          </button>
        ))}
      </div>
      <small>{option.help}</small>
    </fieldset>
  );
}
