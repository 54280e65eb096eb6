// Connecting asks the provider first: whether it takes the key, and which models the account can use.
import { untrack } from "svelte";
import type { KeyCheck, NewKey, Provider, ProvidersView, Service } from "#/bindings";
import { call } from "#/lib/api";
import { app } from "#/lib/app.svelte";
import { feedback, reporting, save } from "#/lib/changes.svelte";
import { type Job, jobAbout, lastingJob } from "#/lib/loading.svelte";

/** The way of one new key to being saved. It ends with its component. */
export class Connecting {
  readonly check: Job<KeyCheck>;
  busy = $state(false);

  /** `entered` gives the key and its provider, as they are now. */
  constructor(entered: () => unknown) {
    this.check = jobAbout(entered);
  }

  /** Only the user's own word saves the key now. */
  get isRefused(): boolean {
    return this.check.value?.verdict === "rejected" || this.check.error !== undefined;
  }

  /** Resolves to what `store` did, or to false if the key was rejected or the user stopped. */
  async connect(id: string, key: NewKey, store: () => Promise<boolean | undefined>): Promise<boolean> {
    if (this.busy) return false;
    this.busy = true;
    try {
      const found = await this.check.run((control) => call("prepare_key", { id, key }, control));
      return found !== undefined && !this.isRefused && (await store()) === true;
    } finally {
      this.busy = false;
    }
  }
}

const login = lastingJob<unknown>("use_login");

/** Connects a sign-in whose tokens Fermi already has. */
export async function useLogin(service: Service): Promise<void> {
  if (login.running) return;
  feedback.toast = { message: { key: "today.asking", args: {} } };
  await login.run(async () => {
    await reporting(call("prepare_login", { service }));
    await save({ of: "provider", do: "use_login", id: service });
  });
}

/** Has no value of its own: the core keeps what was found, under the key that it was found of. */
export const checkOf = (id: string): Job<undefined> => lastingJob("check_key", id);

export async function checkKey(id: string): Promise<void> {
  await checkOf(id).run(async (control) => {
    await call("check_key", { id, endpoint: null, pasted: "" }, control);
    await app.refresh();
    return undefined;
  });
}

/** Checks each key that a save on this page brought in unchecked, such as a spare or a custom provider's. */
export function checkNewKeys(view: () => ProvidersView | undefined): void {
  const savesBefore = feedback.saves;
  let seen: Record<string, string> | undefined;
  $effect(() => {
    const now = view();
    if (!now || (seen && feedback.saves === savesBefore)) return;
    const keyed = now.providers.filter(({ listed, key }) => listed && key);
    const stateOf = ({ id, key, endpoint }: Provider): string =>
      JSON.stringify([key?.ending, endpoint?.base_url, id in now.checks]);
    for (const provider of keyed) {
      if (seen && seen[provider.id] !== stateOf(provider) && !now.checks[provider.id])
        untrack(() => void checkKey(provider.id));
    }
    seen = Object.fromEntries(keyed.map((provider) => [provider.id, stateOf(provider)]));
  });
}
