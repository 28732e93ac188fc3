import { Check } from "@board/forms/option-field.tsx";

interface RatedFieldProps {
  label: string;
  rated: boolean;
  onChange: (rated: boolean) => void;
}

export function RatedField({ label, rated, onChange }: RatedFieldProps) {
  return (
    <Check
      label={label}
      help="The result changes your rating. The game has its usual options, a clock, and no hints or takebacks."
      checked={rated}
      onChange={onChange}
    />
  );
}
