/**
 * A definition as a real parser sees it. Lines count from 1 and the column from 0. A value, such as a constant or a
 * field, labels no row. It has its bare name, and that name's line.
 */
export type Definition = [
  name: string,
  startLine: number,
  startColumn: number,
  endLine: number,
  isValue?: true,
];

/** For each file, its definitions with the outer before the inner, or null if the parser rejects it. */
export type Parser = (files: string[]) => (Definition[] | null)[];

/** The innermost definition around the first code of each line, by line number. */
export function byLine(definitions: Definition[], text: string): (Definition | undefined)[] {
  const lines = text.split("\n");
  const innermost: (Definition | undefined)[] = new Array(lines.length + 1);
  for (const definition of definitions) {
    const [, startLine, startColumn, endLine, isValue] = definition;
    if (isValue) continue;
    const opensLine = lines[startLine - 1]?.slice(0, startColumn).trim() === "";
    innermost.fill(definition, opensLine ? startLine : startLine + 1, endLine + 1);
  }
  return innermost;
}
