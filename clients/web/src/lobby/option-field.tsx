import { type Option, OptionType } from "turnhall";
import { optionLabel } from "../ui/words.ts";

// A prefix keeps a game's option names apart from the form's own.
const fieldName = (option: Option) => `option-${option.name}`;

export function OptionField({ option }: { option: Option }) {
  const { type, defaultValue, help } = option;
  const [name, label] = [fieldName(option), optionLabel(option.name)];
  if (type === OptionType.FLAG) {
    return <Check name={name} label={label} help={help} checked={defaultValue === "true"} />;
  }
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: each branch holds one
    <label class="field">
      {label}
      {type === OptionType.CHOICE ? (
        <select name={name}>
          {option.choices.map((choice) => (
            <option value={choice} selected={choice === defaultValue}>
              {choice}
            </option>
          ))}
        </select>
      ) : type === OptionType.NUMBER ? (
        <input
          name={name}
          type="number"
          required
          min={option.minValue}
          max={option.maxValue}
          defaultValue={defaultValue}
        />
      ) : (
        <input name={name} autocomplete="off" spellcheck={false} defaultValue={defaultValue} />
      )}
      <small>{help}</small>
    </label>
  );
}

interface CheckProps {
  name: string;
  label: string;
  help: string;
  checked?: boolean;
  onChange?: (checked: boolean) => void;
}

export function Check({ name, label, help, checked = false, onChange }: CheckProps) {
  return (
    <label class="check">
      <input
        name={name}
        type="checkbox"
        defaultChecked={checked}
        onChange={(event) => onChange?.(event.currentTarget.checked)}
      />
      {label}
      <small>{help}</small>
    </label>
  );
}

/** Returns only what was changed, since to send even an empty secret option is to choose the deal. */
export function chosenOptions(options: Option[], form: FormData): Record<string, string> {
  const chosen = options.flatMap((option) => {
    const name = fieldName(option);
    const value = String(option.type === OptionType.FLAG ? form.has(name) : form.get(name));
    return value === option.defaultValue ? [] : [[option.name, value]];
  });
  return Object.fromEntries(chosen);
}
