import { useState } from "preact/hooks";
import type { Match, Ruleset } from "turnhall";
import { client } from "../service/client.ts";
import { easyBot } from "../service/seating.ts";
import { counted, playerLabel, seatLabel } from "../ui/words.ts";

interface HostProps {
  ruleset: Ruleset;
  match: Match;
  token: string;
  attempt: (act: () => Promise<unknown>) => void;
}

/** Starts the game without its open seats, at a table that is larger than the game needs. */
export function EarlyStart({ ruleset, match, token, attempt }: HostProps) {
  if (match.players.length <= ruleset.minSeats) return null;
  const taken = match.players.filter((player) => !player.open).length;
  const missing = ruleset.minSeats - taken;
  return (
    <div class="field">
      <button
        type="button"
        class="primary"
        aria-disabled={missing > 0}
        onClick={() => attempt(() => client.startMatch(match.id, { token }))}
      >
        {missing > 0 ? "Start now" : `Start with ${counted(taken, "player")}`}
      </button>
      <small>
        {missing > 0
          ? `You need not wait for all ${match.players.length - taken}: you can start once ${missing} of them ${missing > 1 ? "have" : "has"} joined.`
          : "The open seats will go."}
      </small>
    </div>
  );
}

/** Puts bots in open seats, and takes them out again. */
export function BotSeats({ ruleset, match, token, attempt }: HostProps) {
  const [bot, setBot] = useState(easyBot(ruleset));
  const [wanted, setWanted] = useState<number>();
  const { id, players } = match;
  const open = [...players.keys()].filter((seat) => players[seat]?.open);
  const bots = [...players.keys()].filter((seat) => players[seat]?.bot);
  const seat = open.find((each) => each === wanted) ?? open[0] ?? 0;
  if (!bot) return null;
  return (
    <>
      <div class="bot-seating">
        <label class="field">
          Or fill a seat with a bot
          <select value={bot} onChange={(event) => setBot(event.currentTarget.value)}>
            {ruleset.bots.map(({ name }) => (
              <option value={name}>{name}</option>
            ))}
          </select>
        </label>
        {open.length > 1 && (
          <label class="field">
            The bot’s seat
            <select value={seat} onChange={(event) => setWanted(Number(event.currentTarget.value))}>
              {open.map((each) => (
                <option key={each} value={each}>
                  {seatLabel(ruleset, each)}
                </option>
              ))}
            </select>
          </label>
        )}
        <button
          type="button"
          onClick={() => attempt(() => client.seatBot(id, bot, { token, seat }))}
        >
          Seat bot
        </button>
      </div>
      {bots.map((each) => (
        <div key={each} class="joined seated-bot">
          <p>
            {seatLabel(ruleset, each)}: {playerLabel(players[each], each)}
          </p>
          <button
            type="button"
            aria-label={`Remove the bot from ${seatLabel(ruleset, each)}`}
            onClick={() => attempt(() => client.leaveMatch(id, { token, seat: each }))}
          >
            Remove
          </button>
        </div>
      ))}
    </>
  );
}
