import { changedOptions, type Entered, OptionFields } from "@board/forms/option-field.tsx";
import { bot, type Ruleset, type Seat } from "turnhall";
import { playerName } from "../browser/name.ts";
import { easyBot } from "../service/seating.ts";
import { CompanionField, companionName, NameField } from "../ui/name-field.tsx";
import { seatLabel } from "../ui/words.ts";

/** A table with more seats than this is set up as a whole, and invites with one link. */
export const SMALL_TABLE = 4;

/** Who is to sit in a seat: "me", "here", "open", or "bot:" and a bot's name. */
export interface SeatChoice {
  kind: string;
  name: string;
  options: Entered;
}

/** Who sits in the seats that have not been chosen. Listed and party tables are for people. */
export function defaultRivals(ruleset: Ruleset, listed: boolean): string {
  const rival = !listed && ruleset.minSeats <= SMALL_TABLE && easyBot(ruleset);
  return rival ? `bot:${rival}` : "open";
}

export function seatOf(ruleset: Ruleset, { kind, name, options }: SeatChoice, seat: number): Seat {
  if (kind === "open") return null;
  if (kind.startsWith("bot:")) return bot(kind.slice("bot:".length));
  return {
    name: kind === "me" ? playerName() : name.trim() || companionName(seat),
    options: changedOptions(ruleset.seatOptions, options),
  };
}

interface SeatsFieldProps {
  ruleset: Ruleset;
  choices: SeatChoice[];
  /** The kind of every seat that has not been chosen by itself. */
  rivals: string;
  /** Whether the others are whoever turns up, so that only the visitor's own seat is asked about. */
  ownOnly: boolean;
  onRivals: (kind: string) => void;
  onResize: (seats: number) => void;
  onChoose: (seat: number, choice: SeatChoice) => void;
}

export function SeatsField(props: SeatsFieldProps) {
  const { ruleset, choices, rivals, ownOnly, onRivals, onResize, onChoose } = props;
  const { maxSeats } = ruleset;
  const minSeats = Math.max(ruleset.minSeats, ownOnly ? 2 : 1);
  const counts = Array.from({ length: maxSeats - minSeats + 1 }, (_, index) => minSeats + index);
  const [first, ...others] = choices.map((choice, seat) => (
    <SeatRow
      ruleset={ruleset}
      seat={seat}
      choice={choice}
      fixed={ownOnly}
      onChange={(next) => onChoose(seat, next)}
    />
  ));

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
          {choices.length > minSeats && !ownOnly && (
            <small>You can start sooner, once {minSeats} have sat down.</small>
          )}
        </label>
      )}
      {first}
      {ownOnly ? null : choices.length <= SMALL_TABLE ? (
        others
      ) : (
        <>
          <label class="field">
            The other seats
            <select value={rivals} onChange={(event) => onRivals(event.currentTarget.value)}>
              <RivalKinds ruleset={ruleset} />
            </select>
          </label>
          <details open={rivals === "here"}>
            <summary>Choose seat by seat</summary>
            <div class="stack">{others}</div>
          </details>
        </>
      )}
    </section>
  );
}

function RivalKinds({ ruleset }: { ruleset: Ruleset }) {
  return (
    <>
      {ruleset.maxSeats > 1 && <option value="here">Someone at this screen</option>}
      <option value="open">Open seat, by link</option>
      {ruleset.bots.map(({ name }) => (
        <option value={`bot:${name}`}>Bot: {name}</option>
      ))}
    </>
  );
}

interface SeatRowProps {
  ruleset: Ruleset;
  seat: number;
  choice: SeatChoice;
  /** Whether who sits there is settled. */
  fixed: boolean;
  onChange: (choice: SeatChoice) => void;
}

function SeatRow({ ruleset, seat, choice, fixed, onChange }: SeatRowProps) {
  const { kind } = choice;
  const change = (more: Partial<SeatChoice>) => onChange({ ...choice, ...more });
  return (
    <div class="seat-row">
      {!fixed && (
        <label class="field">
          {seatLabel(ruleset, seat)}
          <select value={kind} onChange={(event) => change({ kind: event.currentTarget.value })}>
            <option value="me">Me</option>
            <RivalKinds ruleset={ruleset} />
          </select>
        </label>
      )}
      {kind === "me" && <NameField />}
      {kind === "here" && (
        <CompanionField name={choice.name} seat={seat} onChange={(name) => change({ name })} />
      )}
      {(kind === "me" || kind === "here") && (
        <OptionFields
          options={ruleset.seatOptions}
          entered={choice.options}
          onChange={(options) => change({ options })}
        />
      )}
      <small>{ruleset.bots.find(({ name }) => kind === `bot:${name}`)?.help}</small>
    </div>
  );
}
