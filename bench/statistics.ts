export const percentile = (values: number[], share: number): number =>
  values.toSorted((one, other) => one - other)[Math.ceil(values.length * share) - 1] ?? NaN;

export const median = (values: number[]): number => percentile(values, 0.5);

/** Prints a Markdown table with a column for each of `results`. */
export function table(title: string, results: Record<string, Record<string, number | string>>): void {
  const columns = Object.values(results);
  const shown = (value: number | string = ""): string =>
    typeof value === "string" ? value : value.toFixed(value < 10 ? 1 : 0);
  const rows = Object.keys(columns.at(-1) ?? {}).map((name) => [
    name,
    ...columns.map((column) => shown(column[name])),
  ]);
  const lines = [[title, ...Object.keys(results)], ["---", ...columns.map(() => "--:")], ...rows];
  console.log(`${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`);
}
