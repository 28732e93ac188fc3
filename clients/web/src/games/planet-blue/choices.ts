import { type Move as LegalMove, unpack } from "turnhall";
import { type Move, MoveSchema } from "turnhall/planet-blue";

type Actions = { [A in Move["action"] as A["case"] & string]: A["value"] };
type Kind = keyof Actions;

/** A legal move of one kind. */
export interface Choice<K extends Kind> {
  notation: string;
  action: Actions[K];
  move: Move;
}

export type Choices = { [K in Kind]: Choice<K>[] };

export function byKind(moves: LegalMove[]): Choices {
  const choices: Choices = { tip: [], resolve: [], place: [], putBack: [], end: [] };
  for (const { notation, detail } of moves) {
    const move = unpack(detail, MoveSchema);
    if (!move.action.case) continue;
    const alike: Choice<Kind>[] = choices[move.action.case];
    alike.push({ notation, action: move.action.value, move });
  }
  return choices;
}
