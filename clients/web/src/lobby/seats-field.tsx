import { bot, type Ruleset, type Seat } from "turnhall";
import { LONGEST_NAME, playerName } from "../browser/name.ts";
import { gentleBot } from "../service/rulesets.ts";
import { NameField } from "../ui/masthead.tsx";
import { seatLabel } from "../ui/words.ts";

/** Who is to sit in a seat: "me", "here", "open", or "bot:" and a bot's name. */
export interface Sitter {
  kind: string;
  name: string;
}

export const companionName = (seat: number) => `Player ${seat + 1}`;

export function usualSitter(ruleset: Ruleset, seat: number): Sitter {
  const rival = gentleBot(ruleset);
  return { kind: seat === 0 ? "me" : rival ? `bot:${rival}` : "open", name: "" };
}

export function seatOf({ kind, name }: Sitter, seat: number): Seat {
  if (kind === "me") return playerName();
  if (kind === "here") return name.trim() || companionName(seat);
  return kind === "open" ? null : bot(kind.slice("bot:".length));
}

interface SeatsFieldProps {
  ruleset: Ruleset;
  sitters: Sitter[];
  onChange: (sitters: Sitter[]) => void;
}

export function SeatsField({ ruleset, sitters, onChange }: SeatsFieldProps) {
  const { minSeats, maxSeats, bots } = ruleset;
  const counts = Array.from({ length: maxSeats - minSeats + 1 }, (_, index) => minSeats + index);
  const resize = (length: number) =>
    onChange(Array.from({ length }, (_, seat) => sitters[seat] ?? usualSitter(ruleset, seat)));

  return (
    <section class="panel" aria-label="Players">
      <h2>Players</h2>
      {counts.length > 1 && (
        <label class="field">
          Number of players
          <select
            value={sitters.length}
            onChange={(event) => resize(Number(event.currentTarget.value))}
          >
            {counts.map((count) => (
              <option value={count}>{count}</option>
            ))}
          </select>
        </label>
      )}
      {sitters.map((sitter, seat) => {
        const change = (more: Partial<Sitter>) =>
          onChange(sitters.with(seat, { ...sitter, ...more }));
        return (
          <div class="seat-row">
            <label class="field">
              {seatLabel(ruleset, seat)}
              <select
                value={sitter.kind}
                onChange={(event) => change({ kind: event.currentTarget.value })}
              >
                <option value="me">Me</option>
                {maxSeats > 1 && <option value="here">Someone at this screen</option>}
                <option value="open">Open seat, by link</option>
                {bots.map(({ name }) => (
                  <option value={`bot:${name}`}>Bot: {name}</option>
                ))}
              </select>
            </label>
            {sitter.kind === "me" && <NameField />}
            {sitter.kind === "here" && (
              <label class="field">
                Their name
                <input
                  value={sitter.name}
                  placeholder={companionName(seat)}
                  maxLength={LONGEST_NAME}
                  onInput={(event) => change({ name: event.currentTarget.value })}
                />
              </label>
            )}
            <small>{bots.find(({ name }) => sitter.kind === `bot:${name}`)?.help}</small>
          </div>
        );
      })}
    </section>
  );
}
