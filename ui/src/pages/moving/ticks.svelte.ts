// What the user has decided about each line of the checklist.
import type { Line, Taken, Text } from "#/bindings";

export class Tick {
  isOn = $state(false);
  option = $state<number>();
  answers = $state<Record<string, string>>({});
  readonly line: Line;

  constructor(line: Line) {
    this.line = line;
    this.isOn = line.prospect === "as_is" || line.prospect === "changed";
    this.answers = Object.fromEntries(line.asks.map((ask) => [ask.id, ask.default]));
  }

  get isPossible(): boolean {
    return this.line.prospect !== "impossible" && this.line.prospect !== "already_there";
  }

  /** Replacing something, or answering for it, is never done wholesale. */
  get comesWithTheRest(): boolean {
    const { prospect, choice, asks } = this.line;
    return (
      this.isPossible &&
      prospect !== "clashes" &&
      !choice &&
      asks.every((ask) => !ask.required || ask.default)
    );
  }

  get taken(): Taken {
    const { number: line, prospect } = this.line;
    return { line, answers: this.answers, option: this.option ?? null, replace: prospect === "clashes" };
  }
}

const isSame = (one: Text, other: Text): boolean => JSON.stringify(one) === JSON.stringify(other);

export const without = (texts: Text[], said: Text[]): Text[] =>
  texts.filter((own) => !said.some((other) => isSame(own, other)));

/** What each of the lists says. */
export const inEvery = (lists: Text[][]): Text[] =>
  (lists[0] ?? []).filter((one) => lists.every((own) => own.some((other) => isSame(one, other))));
