<script lang="ts">
  import { onMount } from "svelte";
  import type { Provider, Spare, SpareChange } from "#/bindings";
  import Dialog from "#/components/Dialog.svelte";
  import Field from "#/components/Field.svelte";
  import JobStatus from "#/components/JobStatus.svelte";
  import { call } from "#/lib/api";
  import { perform } from "#/lib/changes.svelte";
  import { job } from "#/lib/loading.svelte";
  import { t } from "#/lib/words.svelte";
  import KeyInput from "./KeyInput.svelte";
  import { dots } from "./words";

  const { provider, onclose }: { provider: Provider; onclose: () => void } = $props();
  const { id } = $derived(provider);
  const keychain = job<Spare[]>();
  let spares = $state.raw<Spare[]>();
  let name = $state("");
  let pasted = $state("");
  let removing = $state<string>();

  async function change(change: SpareChange | null, first?: () => Promise<unknown>): Promise<void> {
    const listed = await keychain.run(async (control) => {
      await first?.();
      return call("spares", { id, change }, control);
    });
    if (!listed) return;
    [spares, removing] = [listed, undefined];
    if (change?.do === "add") name = pasted = "";
  }

  const use = (name: string): Promise<void> =>
    change(null, () => perform((consent) => call("use_spare", { id, name, consent })));

  onMount(() => void change(null));
</script>

<Dialog
  title={t("providers.spares_of", { name: provider.name })}
  subtitle={t("providers.spares_hint")}
  {onclose}
>
  {#if spares?.length}
    <ul class="card">
      {#each spares as spare (spare.name)}
        <li class="row" data-name={spare.name}>
          <strong>{spare.name}</strong>
          <span class="mono muted grow">{dots(spare.ending)}</span>
          {#if removing === spare.name}
            <button
              type="button"
              class="button danger"
              onclick={() => change({ do: "remove", name: spare.name })}
            >
              {t("providers.forget_for_good")}
            </button>
            <button type="button" class="quiet" onclick={() => (removing = undefined)}>
              {t("word.cancel")}
            </button>
          {:else}
            {#if spare.in_use}
              <span class="tag good">{t("providers.in_use")}</span>
            {:else}
              <button type="button" class="button" onclick={() => use(spare.name)}>
                {t("providers.use_key")}
              </button>
            {/if}
            <button type="button" class="quiet" onclick={() => (removing = spare.name)}>
              {t("word.remove")}
            </button>
          {/if}
        </li>
      {/each}
    </ul>
  {/if}
  {#if spares}
    <Field label={t("providers.add_spare")} hint={t("providers.add_spare_hint")} group>
      <div class="line">
        <input aria-label={t("form.name")} placeholder={t("providers.spare_name")} bind:value={name} />
        <KeyInput bind:pasted />
        <button type="button" class="button" onclick={() => change({ do: "add", name, pasted })}>
          {t("word.add")}
        </button>
      </div>
    </Field>
  {/if}
  <JobStatus job={keychain} doing={t("providers.asking_keychain")} />
</Dialog>
