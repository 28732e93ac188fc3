// One control for each kind of `Option`: of a match, of a seat, or a field of a form.

import { useId } from "preact/hooks";
import { type Option, OptionType } from "../../index.js";
import { optionLabel } from "../words.js";
import { PickField, picksIn } from "./pick-field.js";

/** What has been entered so far, by the option's name. Values are text, as on the wire. */
export type Entered = Record<string, string>;

export interface FieldProps {
  option: Option;
  value: string;
  onChange: (value: string) => void;
}

/** What a control holds. A game may have withdrawn a choice or an item since it was entered. */
export function currentValue(option: Option, entered: Entered): string {
  const value = Object.hasOwn(entered, option.name) ? entered[option.name] : undefined;
  if (option.type === OptionType.PICK) {
    return JSON.stringify(picksIn(value ?? option.defaultValue, option.choices));
  }
  if (value === undefined) return option.defaultValue;
  // To fall back on the default would send a choice that the player never made.
  return option.type === OptionType.CHOICE && !option.choices.includes(value) ? "" : value;
}

/** Returns only what was changed, since to send even an empty secret option is to choose the deal. */
export function changedOptions(options: Option[], entered: Entered): Entered {
  const changed = options.filter((each) => currentValue(each, entered) !== each.defaultValue);
  return Object.fromEntries(changed.map((each) => [each.name, currentValue(each, entered)]));
}

interface OptionFieldsProps {
  options: Option[];
  entered: Entered;
  onChange: (entered: Entered) => void;
}

export function OptionFields({ options, entered, onChange }: OptionFieldsProps) {
  if (options.length === 0) return null;
  return (
    <div class="option-fields">
      {options.map((option) => (
        <OptionField
          key={option.name}
          option={option}
          value={currentValue(option, entered)}
          onChange={(value) => onChange({ ...entered, [option.name]: value })}
        />
      ))}
    </div>
  );
}

function OptionField(props: FieldProps) {
  const { option, value, onChange } = props;
  const label = optionLabel(option.name);
  switch (option.type) {
    case OptionType.PICK:
      return <PickField {...props} />;
    case OptionType.NUMBER:
      return <NumberField {...props} />;
    case OptionType.FLAG:
      return (
        <Check
          label={label}
          help={option.help}
          checked={value === "true"}
          onChange={(checked) => onChange(String(checked))}
        />
      );
    case OptionType.CHOICE:
      return (
        <label class="field">
          {label}
          <select
            value={value}
            required={!option.choices.includes("")}
            onChange={(event) => onChange(event.currentTarget.value)}
          >
            {!option.choices.includes(value) && <option value="">Choose again</option>}
            {option.choices.map((choice) => (
              <option key={choice} value={choice}>
                {choice}
              </option>
            ))}
          </select>
          <small>{option.help}</small>
        </label>
      );
    default:
      return (
        <label class="field wide">
          {label}
          <input
            value={value}
            autocomplete="off"
            spellcheck={false}
            onInput={(event) => onChange(event.currentTarget.value)}
          />
          <small>{option.help}</small>
        </label>
      );
  }
}

/** Phones draw no arrows in a number box, and their keyboard would cover the game. */
function NumberField({ option, value, onChange }: FieldProps) {
  const { minValue, maxValue } = option;
  const [id, label] = [useId(), optionLabel(option.name)];
  const stepper = (sign: string, words: string, by: number) => {
    const next = String(Math.min(maxValue, Math.max(minValue, Math.round(Number(value)) + by)));
    return (
      <button
        type="button"
        tabIndex={-1}
        data-repeatable
        aria-label={`${words} ${label}`}
        aria-disabled={next === value}
        onClick={() => onChange(next)}
      >
        {sign}
      </button>
    );
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="stepper">
        {stepper("−", "Lower", -1)}
        <input
          id={id}
          type="number"
          required
          min={minValue}
          max={maxValue}
          value={value}
          aria-describedby={`${id}-help`}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
        {stepper("+", "Raise", 1)}
      </div>
      <small id={`${id}-help`}>{option.help}</small>
    </div>
  );
}

interface CheckProps {
  label: string;
  help: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Check({ label, help, checked, onChange }: CheckProps) {
  return (
    <label class="check wide">
      <input
        type="checkbox"
        checked={checked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
      <small>{help}</small>
    </label>
  );
}
