/** `1234567` as `1,234,567`. `toLocaleString` would spend 15 ms loading locale data. */
export const formatNumber = (number: number) => String(number).replace(/\B(?=(\d{3})+$)/g, ",");

export const plural = (count: number, one: string, many = `${one}s`) =>
  `${formatNumber(count)} ${count === 1 ? one : many}`;

export function formatSize(bytes: number): string {
  if (bytes < 1024) return plural(bytes, "byte");
  const power = Math.min(4, Math.floor(Math.log2(bytes) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${"KMGT"[power - 1]}iB`;
}

/** An option's value in its own unit. */
export const formatAmount = (kind: string, amount: number) =>
  kind === "size" ? formatSize(amount) : formatNumber(amount);
