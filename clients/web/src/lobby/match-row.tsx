import type { ComponentChildren } from "preact";
import type { Player, Ruleset } from "turnhall";
import { playerLabel } from "../ui/words.ts";

interface MatchRowProps {
  ruleset: Ruleset;
  players: Player[];
  note: string;
  children: ComponentChildren;
}

export function MatchRow({ ruleset, players, note, children }: MatchRowProps) {
  return (
    <li>
      <div>
        <strong>{ruleset.title}</strong> <small>{note}</small>
        <small class="summary">
          {players.map((player, seat) => [
            seat > 0 && ", ",
            <bdi>{playerLabel(player, seat)}</bdi>,
          ])}
        </small>
      </div>
      {children}
    </li>
  );
}
