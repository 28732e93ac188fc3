import { guestName, LONGEST_NAME, rename, typedName } from "../browser/name.ts";
import { useSignal } from "../browser/signal.ts";
import { sendName } from "../service/guest.ts";

export function NameField() {
  const name = useSignal(typedName);
  return (
    <label class="field">
      Your name
      <input
        value={name}
        placeholder={guestName}
        maxLength={LONGEST_NAME}
        autocomplete="nickname"
        onInput={(event) => rename(event.currentTarget.value)}
        // If this fails, the guest's next call sends the name again, and shows any refusal.
        onChange={() => sendName().catch(() => {})}
      />
    </label>
  );
}

export const companionName = (seat: number) => `Player ${seat + 1}`;

interface CompanionFieldProps {
  name: string;
  seat: number;
  onChange: (name: string) => void;
}

/** The name of somebody else who plays in this browser. */
export function CompanionField({ name, seat, onChange }: CompanionFieldProps) {
  return (
    <label class="field">
      Their name
      <input
        value={name}
        placeholder={companionName(seat)}
        maxLength={LONGEST_NAME}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}
