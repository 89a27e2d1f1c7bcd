/** The tools' arguments: library options under the names that models know from Claude Code's Grep tool. */
import { usageError } from "../errors.ts";
import { checkOptions } from "../options/check.ts";
import { nearestIfClose } from "../options/nearest.ts";
import type { Option, OptionName, OptionTable } from "../options/table.ts";
import { fieldVocabulary, type Vocabulary } from "../options/vocabulary.ts";
import { advise, suggest } from "../results/advice.ts";

export interface Field {
  /** The option that it sets, which gives its type, its limits and, by default, its description. */
  option: OptionName | "lineNumbers" | "fuzzy" | "cwd" | "limit";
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

/** Gemini CLI adds this to every tool, for its own scheduling. */
const HOSTS_OWN_FIELDS = ["wait_for_previous"];

/** `ignore_case` for `-i`: the option's own name. */
const plainName = (name: string, { option }: Field) =>
  name.startsWith("-") ? option.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`) : name;

/** The same fields, listed under names that are identifiers. */
export function withPlainNames(fields: Arguments["fields"]): Arguments["fields"] {
  const unlisted = Object.entries(fields).map(([name, field]) => [name, { ...field, unlisted: true }]);
  const renamed = listed(fields).map(([name, field]) => [plainName(name, field), field]);
  return Object.fromEntries([...unlisted, ...renamed]);
}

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
  for (const [name, sent] of Object.entries(given)) {
    if (HOSTS_OWN_FIELDS.includes(name)) continue;
    const field = fieldNamed(name, args.fields);
    if (!field) throw unknownField(name, args);
    const { option } = field;
    const value = fromText(sent, args.table[option] as Option);
    // Some models fill every field, with null or "" for those that they do not mean.
    const isEmpty = Array.isArray(value) ? value.length === 0 : value === "";
    if (value === null || (isEmpty && !field.required)) continue;
    if (isList(args.table[option] as Option)) options[option] = [options[option] ?? [], value].flat();
    else if ((options[option] ?? value) === value) options[option] = value;
    else throw usageError(`${name} is given twice, under two names and with different values`);
  }
  return checkOptions(options, args.table, vocabularyOf(args.fields)) as Options;
}

/** Either name of a field such as `-i` is taken from any client. */
function fieldNamed(name: string, fields: Arguments["fields"]): Field | undefined {
  if (Object.hasOwn(fields, name)) return fields[name];
  return Object.entries(fields).find((entry) => plainName(...entry) === name)?.[1];
}

/** Some clients send every value as a string. What cannot be read as its option's type is left for the check. */
function fromText(value: unknown, option: Option): unknown {
  if (typeof value !== "string")
    return option.kind === "range" && typeof value === "number" ? `${value}` : value;
  const isScalar = option.kind in JSON_TYPES;
  try {
    if (isScalar) return JSON.parse(value.toLowerCase());
    if (!value.startsWith("[")) return value;
    const list: unknown[] = JSON.parse(value);
    const isMeant =
      option.kind === "range" || (isList(option) && list.every((item) => typeof item === "string"));
    return isMeant ? list : value;
  } catch {
    return value;
  }
}

function unknownField(name: string, args: Arguments) {
  const names = listed(args.fields).map(([known]) => known);
  const shown = name.slice(0, 100);
  return usageError(
    `${advise(`unknown field ${shown}`, suggest("the nearest is", nearestIfClose(shown, names)))}. All fields: ${names.join(", ")}`,
  );
}
