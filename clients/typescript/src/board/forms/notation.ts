/** Reads the notation of a filled form, which is all that a hint gives. */

import { type Form, type Option, OptionType } from "../../index.js";
import { optionLabel } from "../words.js";

const QUOTATION = String.raw`"(?:[^"\\]|\\.)*"`;
const VALUE = new RegExp(
  String.raw`([^\s=]+)=(${QUOTATION}|\[(?:${QUOTATION}|[^\]"])*\]|\S*)`,
  "g",
);

function read(notation: string, forms: Form[]) {
  const form = forms.find(({ name }) => name === notation.split(" ")[0]);
  const written = new Map([...notation.matchAll(VALUE)].map(([, name, text]) => [name, text]));
  const fields = form?.fields.map((field) => ({
    field,
    values: valuesIn(written.get(field.name) ?? "", field),
  }));
  return { form, fields: fields ?? [] };
}

function valuesIn(text: string, { type }: Option): string[] {
  if (!/^["[]/.test(text))
    return (type === OptionType.PICK ? text.split(",") : [text]).filter(Boolean);
  try {
    return [JSON.parse(text)].flat().map(String);
  } catch {
    return [];
  }
}

/** What the move picks, if it fills one of these forms. */
export const pickedBy = (notation: string, forms: Form[]): string[] =>
  read(notation, forms).fields.flatMap(({ field, values }) =>
    field.type === OptionType.PICK ? values : [],
  );

/** The move in words, if it fills one of these forms. `labels` names what is on the table. */
export function formInWords(notation: string, forms: Form[], labels: ReadonlyMap<string, string>) {
  const { form, fields } = read(notation, forms);
  const phrases = fields.flatMap(({ field, values }) => {
    const named = values.map(
      (value) =>
        field.labels[field.choices.indexOf(value)] ||
        (field.type === OptionType.PICK && labels.get(value)) ||
        value,
    );
    const name = fields.length > 1 ? `${field.name.replaceAll("_", " ")}: ` : "";
    return named.length > 0 ? name + named.join(", ") : [];
  });
  return form && `${optionLabel(form.name)} ${phrases.join("; ")}`.trim();
}
