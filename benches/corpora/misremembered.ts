import { basename, dirname, extname } from "node:path/posix";
import { Random } from "../random.ts";
import type { Corpus } from "./corpus.ts";

const stemOf = (file: string) => basename(file, extname(file));

function withTypo(name: string, random: Random): string {
  const at = 1 + random.below(name.length - 2);
  const letter = random.pick([..."abcdefghijklmnopqrstuvwxyz"]);
  const [one, next] = [name.charAt(at), name.charAt(at + 1)];
  return (
    name.slice(0, at) +
    random.pick([next + one, next, letter + next, letter + one + next]) +
    name.slice(at + 2)
  );
}

/** The ways in which a name is half remembered. */
const WAYS: ((file: string, random: Random) => string)[] = [
  (file) => basename(file),
  (file) => stemOf(file).toUpperCase(),
  (file) => stemOf(file).replace(/[-_.]/g, ""),
  (file) => `${stemOf(file)} ${basename(dirname(file))}`,
  (file) => `${basename(dirname(file))} ${stemOf(file)}`,
  (file, random) => withTypo(stemOf(file), random),
  (file) => stemOf(file).slice(0, -2),
];

/** Queries for files drawn from a tree, each way in turn. */
export function misremembered({ files }: Corpus, seed: string, count: number) {
  const random = new Random(`names ${seed}`);
  const named = files.filter((file) => stemOf(file).length >= 5 && file.includes("/"));
  return Array.from({ length: count }, (_, at) => {
    const file = random.pick(named);
    return { file, query: WAYS[at % WAYS.length]?.(file, random) ?? file };
  });
}
