import { bot, type Ruleset, type Seat } from "turnhall";
import { LONGEST_NAME, playerName } from "../browser/name.ts";
import { easyBot } from "../service/seating.ts";
import { NameField } from "../ui/site-header.tsx";
import { seatLabel } from "../ui/words.ts";

/** Who is to sit in a seat: "me", "here", "open", or "bot:" and a bot's name. */
export interface SeatChoice {
  kind: string;
  name: string;
}

export const companionName = (seat: number) => `Player ${seat + 1}`;

export function defaultChoice(ruleset: Ruleset, seat: number, listed: boolean): SeatChoice {
  const rival = !listed && easyBot(ruleset);
  return { kind: seat === 0 ? "me" : rival ? `bot:${rival}` : "open", name: "" };
}

export function seatOf({ kind, name }: SeatChoice, seat: number): Seat {
  if (kind === "me") return playerName();
  if (kind === "here") return name.trim() || companionName(seat);
  return kind === "open" ? null : bot(kind.slice("bot:".length));
}

interface SeatsFieldProps {
  ruleset: Ruleset;
  choices: SeatChoice[];
  onResize: (seats: number) => void;
  onChoose: (seat: number, choice: SeatChoice) => void;
}

export function SeatsField({ ruleset, choices, onResize, onChoose }: SeatsFieldProps) {
  const { minSeats, maxSeats, bots } = ruleset;
  const counts = Array.from({ length: maxSeats - minSeats + 1 }, (_, index) => minSeats + index);

  return (
    <section class="panel" aria-label="Players">
      <h2>Players</h2>
      {counts.length > 1 && (
        <label class="field">
          Number of players
          <select
            value={choices.length}
            onChange={(event) => onResize(Number(event.currentTarget.value))}
          >
            {counts.map((count) => (
              <option value={count}>{count}</option>
            ))}
          </select>
        </label>
      )}
      {choices.map((choice, seat) => {
        const change = (more: Partial<SeatChoice>) => onChoose(seat, { ...choice, ...more });
        return (
          <div class="seat-row">
            <label class="field">
              {seatLabel(ruleset, seat)}
              <select
                value={choice.kind}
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
            {choice.kind === "me" && <NameField />}
            {choice.kind === "here" && (
              <label class="field">
                Their name
                <input
                  value={choice.name}
                  placeholder={companionName(seat)}
                  maxLength={LONGEST_NAME}
                  onInput={(event) => change({ name: event.currentTarget.value })}
                />
              </label>
            )}
            <small>{bots.find(({ name }) => choice.kind === `bot:${name}`)?.help}</small>
          </div>
        );
      })}
    </section>
  );
}
