import type { Candidate, EditedPick, Layer, ServerForm } from "#/bindings";

/** Servers that share a name are a README's alternatives. The first that needs nothing stands for them. */
export function isFirstChoice(candidate: Candidate, all: Candidate[]): boolean {
  const namesakes = all.filter(({ name }) => name === candidate.name);
  const ready = namesakes.find(({ verdict }) => verdict === "as_is" || verdict === "changed");
  return candidate === (ready ?? namesakes[0]);
}

/** What the user has decided about one converted server. */
export class Choice {
  isChosen = $state(false);
  name = $state("");
  /** What to do if the name is taken. */
  onClash = $state<"rename" | "replace">("rename");
  unwraps = $state(true);
  /** Once the user has opened it. */
  form = $state<ServerForm>();
  readonly answers = $state<Record<string, string>>({});

  constructor(
    readonly candidate: Candidate,
    isChosen: boolean,
  ) {
    this.isChosen = isChosen && candidate.verdict !== "impossible";
    this.name = candidate.name;
    for (const question of candidate.questions) this.answers[question.id] = question.default;
  }

  clashes(layer: Layer): boolean {
    return this.name.trim() === this.candidate.name && this.candidate.clashes_in.includes(layer);
  }

  /** Another of `chosen` would be saved under the same name. */
  sharesName(chosen: Choice[]): boolean {
    return chosen.some((other) => other !== this && other.name.trim() === this.name.trim());
  }

  /** What it runs, with `‹label›` where each answer will go. */
  get target(): string {
    const { target, questions } = this.candidate;
    return target.replace(
      /\$\{input:([^}]*)\}/g,
      (_, id) => `‹${questions.find((question) => question.id === id)?.label}›`,
    );
  }

  get pick(): EditedPick {
    return {
      id: this.candidate.id,
      name: this.name,
      unwrap: this.unwraps && this.candidate.can_unwrap,
      answers: this.answers,
      replace: this.onClash === "replace",
      form: this.form ?? null,
    };
  }
}
