import { parse, TomlError } from "smol-toml";
import { badSettings, type JsonObject } from "./read.ts";

export function parseToml(file: string, text: string): JsonObject {
  try {
    // The clone has ordinary prototypes, which comparisons need.
    return structuredClone(parse(text.replace(/^\ufeff/, "")));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw badSettings(file, `it is not valid TOML at line ${error.line}`);
  }
}
