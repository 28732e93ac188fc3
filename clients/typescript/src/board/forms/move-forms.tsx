/** Takes forms and gives moves. */

import { useRef } from "preact/hooks";
import { type Form, form as filled, type Move, OptionType } from "../../index.js";
import { optionLabel } from "../words.js";
import { type Drafts, isChatLine, picksOf } from "./drafts.js";
import { currentValue, OptionFields } from "./option-field.js";
import { tally } from "./pick-field.js";

const LONGEST_TEXT = 1000;

interface MoveFormsProps {
  forms: Form[];
  drafts: Drafts;
  /** Plays a move, and says whether it was accepted. */
  play: (move: Move) => Promise<boolean>;
}

export function MoveForms({ forms, drafts, play }: MoveFormsProps) {
  const sending = useRef(false);
  const { open } = drafts;
  const closed = forms.filter((form) => !isChatLine(form) && form !== open);

  async function submit(form: Form) {
    if (sending.current) return;
    const values = form.fields.map((each) => [each.name, currentValue(each, drafts.of(form))]);
    const [name = "", text = ""] = values[0] ?? [];
    const chat = isChatLine(form);
    if (chat && !text.trim()) return;
    // People type on at once, so a chat line empties now, and gets its words back if refused.
    if (chat) drafts.revise(form, () => ({ [name]: "" }));
    sending.current = true;
    const accepted = await play(filled(form.name, Object.fromEntries(values)));
    sending.current = false;
    if (accepted && !chat) {
      drafts.revise(form, () => ({}));
      drafts.setOpen(undefined);
    }
    if (!accepted && chat) {
      drafts.revise(form, (now) => ({ [name]: now[name] ? `${text} ${now[name]}` : text }));
    }
  }

  const propsOf = (form: Form): FormProps => ({
    form,
    drafts,
    onSubmit: (event) => {
      event.preventDefault();
      submit(form);
    },
  });

  return (
    <>
      {forms.filter(isChatLine).map((form) => (
        <ChatLine key={form.name} {...propsOf(form)} />
      ))}
      {open && <FieldsForm key={open.name} {...propsOf(open)} />}
      {closed.length > 0 && (
        <div class="row moves">
          {closed.map((form) => (
            <button key={form.name} type="button" onClick={() => drafts.setOpen(form)}>
              {optionLabel(form.name)}…
            </button>
          ))}
        </div>
      )}
    </>
  );
}

interface FormProps {
  form: Form;
  drafts: Drafts;
  onSubmit: (event: Event) => void;
}

function ChatLine({ form, drafts, onSubmit }: FormProps) {
  const [field] = form.fields;
  if (!field) return null;
  const label = optionLabel(form.name);
  return (
    <form class="joined" aria-label={label} onSubmit={onSubmit}>
      <input
        aria-label={label}
        placeholder={form.help || field.help}
        value={currentValue(field, drafts.of(form))}
        maxLength={LONGEST_TEXT}
        autocomplete="off"
        enterkeyhint="send"
        onInput={({ currentTarget: { value } }) =>
          drafts.revise(form, () => ({ [field.name]: value }))
        }
      />
      {/* If the button took the focus, a phone would put its keyboard away after every line. */}
      <button type="submit" onMouseDown={(event) => event.preventDefault()}>
        {label}
      </button>
    </form>
  );
}

function FieldsForm({ form, drafts, onSubmit }: FormProps) {
  const [label, entered] = [optionLabel(form.name), drafts.of(form)];
  const incomplete = form.fields.some(
    (field) => field.type === OptionType.PICK && picksOf(field, entered).length < field.minValue,
  );
  const helpIsPrompt = form.help && form.fields.length === 1 && drafts.tapped.length === 1;
  return (
    <form class="move-form" aria-label={label} onSubmit={onSubmit}>
      {form.help && !helpIsPrompt && <small>{form.help}</small>}
      <OptionFields
        options={form.fields.filter((field) => !drafts.tapped.includes(field))}
        entered={entered}
        onChange={(next) => drafts.revise(form, () => next)}
      />
      <div class="row">
        {drafts.tapped.map((field) => (
          <p key={field.name} class="field" aria-live="polite">
            {helpIsPrompt ? form.help : `Tap the ${field.name.replaceAll("_", " ")}.`}
            <small>{tally(picksOf(field, entered).length, field)}</small>
          </p>
        ))}
        {/* A button that looks spent still asks the service, whose refusal says why. */}
        <button type="submit" class="primary" aria-disabled={incomplete}>
          {label}
        </button>
        {drafts.closable && (
          <button type="button" class="quiet" onClick={() => drafts.setOpen(undefined)}>
            Cancel
          </button>
        )}
      </div>
    </form>
  );
}
