import { SvelteMap } from "svelte/reactivity";
import type { Probe, ServerForm } from "#/bindings";
import { call } from "#/lib/api";
import { app } from "#/lib/app.svelte";
import { Job, jobAbout } from "#/lib/loading.svelte";
import type { Choice } from "./choices.svelte";

const AT_ONCE = 3;

/** `id` names the stored server whose secrets the form keeps. */
export interface Subject {
  id: string | null;
  form: ServerForm;
}

let finished = $state(0);

/** Grows with each test, since what a test lists becomes its server's summary. */
export const testsFinished = (): number => finished;

export async function test(job: Job<Probe>, server: Subject): Promise<void> {
  await job.run((control) => call("test_server", server, control));
  finished += 1;
}

/** The test of a server that is yet to be added. */
export function candidateTest(choice: () => Choice): { probe: Job<Probe>; test: () => void } {
  const probe = jobAbout<Probe>(() => [choice().answers, choice().unwraps, choice().form]);
  const test = (): void =>
    void probe.run((control) => call("test_candidate", { pick: choice().pick }, control));
  return { probe, test };
}

/** The tests of one project's servers. A result is dropped once its server changes. */
class Tests {
  readonly #jobs = new SvelteMap<string, Job<Probe>>();
  #waiting = $state.raw<Subject[]>([]);

  constructor(private readonly project: string | null) {}

  get running(): boolean {
    return this.#waiting.length > 0 || [...this.#jobs.values()].some((job) => job.running);
  }

  of(server: Subject): Job<Probe> | undefined {
    return this.#jobs.size ? this.#jobs.get(JSON.stringify(server)) : undefined;
  }

  async run(servers: Subject[]): Promise<void> {
    this.#waiting = [...this.#waiting, ...servers];
    const work = async (): Promise<void> => {
      for (let server = this.#waiting[0]; server; server = this.#waiting[0]) {
        this.#waiting = this.#waiting.slice(1);
        // It would start in the folder of a project that it was not meant for.
        if (app.projectId !== this.project) continue;
        const job = this.of(server) ?? new Job<Probe>();
        this.#jobs.set(JSON.stringify(server), job);
        await test(job, server);
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
  }

  cancel(): void {
    this.#waiting = [];
    this.#jobs.forEach((job) => job.cancel());
  }
}

const byProject: Record<string, Tests> = {};

/** They run on, and keep their results, while the user is on other pages. */
export const testsHere = (): Tests => (byProject[app.projectId ?? ""] ??= new Tests(app.projectId));
