import { SvelteMap } from "svelte/reactivity";
import type { Pick, Probe, Server } from "#/bindings";
import { call } from "#/lib/api";
import { app } from "#/lib/app.svelte";
import { Job } from "#/lib/loading.svelte";

const AT_ONCE = 3;

export const asPick = (server: Server): Pick => ({
  name: "",
  server,
  questions: [],
  answers: {},
  replace: false,
});

export const test = (job: Job<Probe>, pick: Pick): Promise<unknown> =>
  job.run((control) => call("test_server", { pick }, control));

/** The tests of one project's servers. A result is dropped once its server changes. */
class Tests {
  readonly #jobs = new SvelteMap<string, Job<Probe>>();
  #waiting = $state.raw<Server[]>([]);

  constructor(private readonly project: string | null) {}

  get running(): boolean {
    return this.#waiting.length > 0 || [...this.#jobs.values()].some((job) => job.running);
  }

  of(server: Server): Job<Probe> | undefined {
    return this.#jobs.size ? this.#jobs.get(JSON.stringify(server)) : undefined;
  }

  async run(servers: Server[]): Promise<void> {
    this.#waiting = [...this.#waiting, ...servers];
    const work = async (): Promise<void> => {
      for (let server = this.#waiting[0]; server; server = this.#waiting[0]) {
        this.#waiting = this.#waiting.slice(1);
        // It would start in the folder of a project that it was not meant for.
        if (app.projectId !== this.project) continue;
        const job = this.of(server) ?? new Job<Probe>();
        this.#jobs.set(JSON.stringify(server), job);
        await test(job, asPick(server));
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
