/** The candidate that `word` most likely stands for. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  const typed = word.slice(0, 64).toLowerCase();
  let best: string | undefined;
  let bestCost = Number.POSITIVE_INFINITY;
  for (const candidate of candidates) {
    const known = candidate.toLowerCase();
    const distance = editDistance(typed, known);
    // An abbreviation is as near as a slip of one or two keys, however much of the name it leaves out.
    const cost = known.includes(typed) ? Math.min(distance, 1 + distance / 100) : distance;
    if (cost < bestCost) [best, bestCost] = [candidate, cost];
  }
  return best;
}

/** As `nearest`, but nothing unless `word` is a slip, a part or a longer form of that candidate. */
export function nearestIfClose(word: string, candidates: readonly string[]): string | undefined {
  const typed = word.slice(0, 64).toLowerCase();
  const close = candidates.filter((candidate) => {
    const known = candidate.toLowerCase();
    const overlaps = known.includes(typed) || (known.length > 3 && typed.includes(known));
    return overlaps || editDistance(typed, known) <= (typed.length + known.length) / 4;
  });
  return nearest(word, close);
}

function editDistance(from: string, to: string): number {
  let previous = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let row = 0; row < from.length; row++) {
    const current = [row + 1];
    for (let column = 0; column < to.length; column++) {
      const replace = (previous[column] as number) + (from[row] === to[column] ? 0 : 1.5);
      current.push(Math.min(replace, (previous[column + 1] as number) + 1, (current[column] as number) + 1));
    }
    previous = current;
  }
  return previous[to.length] as number;
}
