/** What has been entered in each form, whether with its controls or by tapping the table. */

import { useLayoutEffect, useState } from "preact/hooks";
import { type Form, type Move, type Option, OptionType, type Tap } from "../../index.js";
import type { Touch } from "../taps.js";
import { currentValue, type Entered } from "./option-field.js";

export interface Drafts {
  /** The one form whose fields are shown. Chat lines are always shown. */
  open: Form | undefined;
  /** Whether the open form may be put away. */
  closable: boolean;
  setOpen: (form: Form | undefined) => void;
  of: (form: Form) => Entered;
  revise: (form: Form, change: (entered: Entered) => Entered) => void;
  /** The open form's picks that are made on the table. */
  tapped: Option[];
  pickable: string[];
  picked: string[];
  /** Picks or drops what was touched, and says whether it was the open form's to pick. */
  pick: (touch: Touch) => boolean;
}

export const isChatLine = ({ fields }: Form) =>
  fields.length === 1 && fields[0]?.type === OptionType.TEXT;

export const picksOf = (field: Option, entered: Entered): string[] =>
  JSON.parse(currentValue(field, entered));

/** Drafts outlast their forms, which come and go with the turn. */
export function useDrafts(
  forms: Form[],
  hasOtherMoves: boolean,
  sceneIds: ReadonlyMap<string, unknown>,
  taps: Tap[],
  restored: Move | undefined,
): Drafts {
  const [drafts, setDrafts] = useState<ReadonlyMap<string, Entered>>(new Map());
  const [opened, setOpened] = useState<string>();
  const of = (form: Form) => drafts.get(form.name) ?? {};
  const revise: Drafts["revise"] = (form, change) =>
    setDrafts((all) => new Map(all).set(form.name, change(all.get(form.name) ?? {})));

  useLayoutEffect(() => {
    if (!restored?.form) return;
    const { name, values } = restored.form;
    setDrafts((all) => new Map(all).set(name, values));
    setOpened(name);
  }, [restored]);

  const onTable = ({ type, choices }: Option) =>
    type === OptionType.PICK && choices.length > 0 && choices.every((id) => sceneIds.has(id));
  const takesTaps = (field: Option) =>
    onTable(field) && taps.some((tap) => tap.ids.some((id) => field.choices.includes(id)));
  const foldable = forms.filter((form) => !isChatLine(form));
  const [only, ...others] = foldable;
  const alwaysOpen =
    only &&
    others.length === 0 &&
    (!hasOtherMoves || only.fields.length <= 1) &&
    !only.fields.some(takesTaps);
  const open = alwaysOpen ? only : foldable.find((form) => form.name === opened);
  const entered = open ? of(open) : {};
  const tapped = open?.fields.filter(onTable) ?? [];

  function pick(touch: Touch): boolean {
    const id = touch.find((each) => tapped.some((field) => field.choices.includes(each)));
    if (!open || id === undefined) return false;
    const fields = tapped.filter((field) => field.choices.includes(id));
    const field =
      fields.find((each) => picksOf(each, entered).includes(id)) ??
      fields.find((each) => picksOf(each, entered).length < each.maxValue) ??
      (fields[0] as Option);
    const value = JSON.stringify(toggled(field, picksOf(field, entered), id));
    revise(open, (now) => ({ ...now, [field.name]: value }));
    return true;
  }

  return {
    open,
    closable: !alwaysOpen,
    setOpen: (form) => setOpened(form?.name),
    of,
    revise,
    tapped,
    pickable: tapped.flatMap((field) => {
      const picks = picksOf(field, entered);
      return field.maxValue > 1 && picks.length >= field.maxValue ? picks : field.choices;
    }),
    picked: tapped.flatMap((field) => picksOf(field, entered)),
    pick,
  };
}

/** Each tap takes one more copy while there is one, and the next puts them all back. */
function toggled({ choices, maxValue }: Option, picks: string[], id: string): string[] {
  const copies = (ids: string[]) => ids.filter((each) => each === id).length;
  if (copies(picks) < copies(choices) && picks.length < maxValue) return [...picks, id];
  if (maxValue === 1 && !picks.includes(id)) return [id];
  return picks.filter((each) => each !== id);
}
