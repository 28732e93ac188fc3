// Takes forms and gives moves. It knows nothing of the page, so that any board can use it.

import { useRef, useState } from "preact/hooks";
import { type Form, form as filled, type Move, OptionType } from "turnhall";
import { optionLabel } from "../ui/words.ts";
import { currentValue, type Entered, OptionFields } from "./option-field.tsx";

const LONGEST_TEXT = 1000;

/** Plays a move, and says whether it was accepted. */
type Play = (move: Move) => Promise<boolean>;

interface MoveFormsProps {
  forms: Form[];
  play: Play;
  /** Whether the player has other moves too, so that no large form should take up the screen. */
  folded?: boolean;
}

export const isChatLine = ({ fields }: Form) =>
  fields.length === 1 && fields[0]?.type === OptionType.TEXT;

/** Keep this mounted while there are no forms: it holds what was entered until a form returns. */
export function MoveForms({ forms, play, folded = false }: MoveFormsProps) {
  const [drafts, setDrafts] = useState<ReadonlyMap<string, Entered>>(new Map());
  const sending = useRef(false);
  const [lines, larger] = [forms.filter(isChatLine), forms.filter((each) => !isChatLine(each))];

  function propsOf(form: Form): FormProps {
    const entered = drafts.get(form.name) ?? {};
    const revise = (change: (entered: Entered) => Entered) =>
      setDrafts((all) => new Map(all).set(form.name, change(all.get(form.name) ?? {})));

    async function submit(event: Event) {
      event.preventDefault();
      if (sending.current) return;
      const values = form.fields.map(
        (field) => [field.name, currentValue(field, entered)] as const,
      );
      const [name = "", text = ""] = values[0] ?? [];
      const chat = isChatLine(form);
      if (chat && !text.trim()) return;
      // People type on at once, so a chat line empties now, and gets its words back if refused.
      if (chat) revise(() => ({ [name]: "" }));
      sending.current = true;
      const accepted = await play(filled(form.name, Object.fromEntries(values))).finally(() => {
        sending.current = false;
      });
      if (accepted && !chat) revise(() => ({}));
      if (!accepted && chat)
        revise((now) => ({ [name]: now[name] ? `${text} ${now[name]}` : text }));
    }
    return { form, entered, submit, onChange: (next) => revise(() => next) };
  }

  return (
    <>
      {lines.map((form) => (
        <ChatLine key={form.name} {...propsOf(form)} />
      ))}
      {larger.map((form) => (
        <FieldsForm
          key={form.name}
          {...propsOf(form)}
          folded={(folded || larger.length > 1) && form.fields.length > 1}
        />
      ))}
    </>
  );
}

interface FormProps {
  form: Form;
  entered: Entered;
  onChange: (entered: Entered) => void;
  submit: (event: Event) => void;
}

function ChatLine({ form, entered, onChange, submit }: FormProps) {
  const [field] = form.fields;
  if (!field) return null;
  const label = optionLabel(form.name);
  return (
    <form class="joined" aria-label={label} onSubmit={submit}>
      <input
        aria-label={label}
        placeholder={form.help || field.help}
        value={currentValue(field, entered)}
        maxLength={LONGEST_TEXT}
        autocomplete="off"
        enterkeyhint="send"
        onInput={(event) => onChange({ [field.name]: event.currentTarget.value })}
      />
      {/* If the button took the focus, a phone would put its keyboard away after every line. */}
      <button type="submit" onMouseDown={(event) => event.preventDefault()}>
        {label}
      </button>
    </form>
  );
}

function FieldsForm({ form, entered, onChange, submit, folded }: FormProps & { folded: boolean }) {
  const label = optionLabel(form.name);
  const incomplete = form.fields.some(
    (field) =>
      field.type === OptionType.PICK &&
      JSON.parse(currentValue(field, entered)).length < field.minValue,
  );
  // Once a form has been open it stays so, whatever other moves come and go.
  const everOpen = useRef(false);
  everOpen.current ||= !folded;
  return (
    <details class={`move-form ${folded ? "" : "unfolded"}`} open={everOpen.current}>
      <summary>{label}…</summary>
      <form class="stack" aria-label={label} onSubmit={submit}>
        {form.help && <small>{form.help}</small>}
        <OptionFields options={form.fields} entered={entered} onChange={onChange} />
        {/* A button that looks spent still asks the service, whose refusal says why. */}
        <button type="submit" class="primary" aria-disabled={incomplete}>
          {label}
        </button>
      </form>
    </details>
  );
}
