/** The tools' arguments: library options under the names that models know from Claude Code's Grep tool. */
import { usageError } from "../errors.ts";
import { checkOptions } from "../options/check.ts";
import { nearestIfClose } from "../options/nearest.ts";
import type { Option, OptionName, OptionTable } from "../options/table.ts";
import { fieldVocabulary, type Vocabulary } from "../options/vocabulary.ts";
import { advise, suggest } from "../results/advice.ts";

export interface Field {
  /** The option that it sets, which gives its type, its limits and, by default, its description. */
  option: OptionName | "lineNumbers";
  description?: string;
  /** Declared as one string, although the option is a list. A list is taken too. */
  single?: boolean;
  /** Taken, since models send it, but not advertised. */
  unlisted?: boolean;
  required?: boolean;
}

export interface Arguments {
  fields: Record<string, Field>;
  table: OptionTable;
}

const JSON_TYPES: Partial<Record<Option["kind"], string>> = {
  switch: "boolean",
  count: "integer",
  size: "integer",
};
const isList = ({ kind }: Option) => kind === "list" || kind === "paths";
const listed = (fields: Arguments["fields"]) => Object.entries(fields).filter(([, field]) => !field.unlisted);

export function inputSchema(args: Arguments) {
  const properties = listed(args.fields).map(([name, field]) => {
    const option = args.table[field.option] as Option;
    const shape =
      isList(option) && !field.single
        ? { type: "array", items: { type: "string" } }
        : { type: JSON_TYPES[option.kind] ?? "string", enum: option.choices, minimum: option.least };
    return [name, { ...shape, description: field.description ?? option.help }];
  });
  return {
    type: "object" as const,
    properties: Object.fromEntries(properties),
    required: listed(args.fields).flatMap(([name, field]) => (field.required ? name : [])),
  };
}

export function vocabularyOf(fields: Arguments["fields"]): Vocabulary {
  const spell = fieldVocabulary((option) => listed(fields).find(([, field]) => field.option === option)?.[0]);
  // The only path that advice ever suggests is the way out of the root.
  return (option, value) => (option === "paths" && value !== undefined ? undefined : spell(option, value));
}

/** Turns a call's arguments into checked options. */
export function toOptions<Options extends object>(given: Record<string, unknown>, args: Arguments): Options {
  const options: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(given)) {
    const field = Object.hasOwn(args.fields, name) ? args.fields[name] : undefined;
    if (!field) throw unknownField(name, args);
    // Some models fill every field, with null or "" for those that they do not mean.
    if (value === null || (value === "" && !field.required)) continue;
    const { option } = field;
    if (isList(args.table[option] as Option)) options[option] = [options[option] ?? [], value].flat();
    else if ((options[option] ?? value) === value) options[option] = value;
    else throw usageError(`${name} is given twice, under two names and with different values`);
  }
  return checkOptions(options, args.table, vocabularyOf(args.fields)) as Options;
}

function unknownField(name: string, args: Arguments) {
  const names = listed(args.fields).map(([known]) => known);
  const shown = name.slice(0, 100);
  return usageError(
    `${advise(`unknown field ${shown}`, suggest("the nearest is", nearestIfClose(shown, names)))}. All fields: ${names.join(", ")}`,
  );
}
