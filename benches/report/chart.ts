import { formatNumber, type Outcome } from "./tables.ts";

const WIDTH = 760;
const LEFT = 290;
const SPAN = 400;
const TOP = 44;
const ROW = 30;

/** Bars of how many times faster than ripgrep, on a log scale that starts at a tie. */
export function drawChart(outcomes: Outcome[]): string {
  const bars = outcomes
    .flatMap(({ chart, figures: [ratio] }) => (chart && ratio ? [{ label: chart, ratio: ratio.value }] : []))
    .sort((a, b) => a.ratio - b.ratio);
  const decades = Math.ceil(Math.log10(Math.max(10, ...bars.map(({ ratio }) => ratio))));
  const x = (ratio: number) => LEFT + Math.round((Math.max(0, Math.log10(ratio)) / decades) * SPAN);
  const bottom = TOP + bars.length * ROW;
  const grid = Array.from({ length: decades + 1 }, (_, power) => 10 ** power).flatMap((ratio) => [
    `<path d="M${x(ratio)} ${TOP}V${bottom}" stroke="#d0d7de"/>`,
    `<text x="${x(ratio)}" y="${bottom + 18}" text-anchor="middle" fill="#57606a">${formatNumber(ratio)}×</text>`,
  ]);
  const rows = bars.flatMap(({ label, ratio }, index) => {
    const y = TOP + index * ROW;
    return [
      `<text x="${LEFT - 10}" y="${y + 20}" text-anchor="end">${label}</text>`,
      `<rect x="${LEFT}" y="${y + 6}" width="${x(ratio) - LEFT}" height="18" rx="2" fill="#0969da"/>`,
      `<text x="${x(ratio) + 6}" y="${y + 20}" font-weight="600">${formatNumber(ratio)}×</text>`,
    ];
  });
  const title = "Times faster than ripgrep on the Linux source tree (log scale)";
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 32}" width="${WIDTH}" role="img" font-family="system-ui, sans-serif" font-size="13" fill="#1f2328">`,
    `<title>${title}</title>`,
    '<rect width="100%" height="100%" rx="6" fill="#fff"/>',
    `<text x="${WIDTH / 2}" y="26" text-anchor="middle" font-size="15" font-weight="600">${title}</text>`,
    ...grid,
    ...rows,
    "</svg>\n",
  ].join("\n");
}
