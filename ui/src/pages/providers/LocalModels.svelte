<!-- The models of one local server: those that Fermi has or would start with, and the others on request. -->
<script lang="ts">
  import type { LocalModelView, LocalServer, LocalStep } from "#/bindings";
  import ExternalLink from "#/components/ExternalLink.svelte";
  import JobStatus from "#/components/JobStatus.svelte";
  import { call } from "#/lib/api";
  import { perform } from "#/lib/changes.svelte";
  import { job } from "#/lib/loading.svelte";
  import { say, t } from "#/lib/words.svelte";

  const { server, onlook }: { server: LocalServer; onlook: () => void } = $props();
  const OLLAMA_MODELS = "https://ollama.com/search?c=tools";
  const { id, name, is_connected } = $derived(server);
  const models = $derived(server.models ?? []);
  const best = $derived(is_connected ? undefined : models.find((model) => model.step));
  const inFront = $derived(
    is_connected ? models.filter((model) => model.is_added) : models.slice(0, best ? 1 : 3),
  );
  const others = $derived(models.slice(inFront.length));
  let showsOthers = $state(false);
  const shown = $derived(showsOthers ? models : inFront);
  const mayEnlarge = $derived(shown.some(({ step }) => step && step[0] !== "measure"));
  const work = job<boolean>();
  let loading = $state("");

  async function take({ id: model }: LocalModelView, step: LocalStep): Promise<void> {
    loading = model;
    await work.run((control) =>
      perform((consent) => call("use_local_model", { id, model, step, consent }, control)),
    );
    onlook();
  }
</script>

<div class="stack" data-server={id}>
  {#if !server.models || (!is_connected && !best) || !models.length}
    <div class="line wrap">
      <p class="small remark">
        {#if !server.models}
          {t("local.not_running", { name })}
        {:else}
          {models.length ? "" : t("providers.no_local_models")} {t("local.none_fits")}
        {/if}
      </p>
      {#if server.models && id === "ollama"}<ExternalLink
          url={OLLAMA_MODELS}
          label={t("local.get_model")}
        />{/if}
      <button type="button" class="link" onclick={onlook}>{t("welcome.look_again")}</button>
    </div>
  {/if}
  {#each shown as model, index (index)}
    <div class="line" data-model={model.id}>
      <div class="grow">
        <p class="clip">{model.id}</p>
        <p class={["small", { warn: model.is_troubled }]}>{say(model.state)}</p>
      </div>
      {#if model.step}
        {const [step, label] = $derived(model.step)}
        <button type="button" class="button" disabled={work.running} onclick={() => take(model, step)}>
          {model === best ? t("providers.use_named", { name }) : is_connected ? say(label) : t("local.use")}
        </button>
      {/if}
    </div>
  {/each}
  <JobStatus job={work} doing={t("local.loading", { model: loading })} />
  {#if others.length && !showsOthers}
    <div>
      <button type="button" class="link" onclick={() => (showsOthers = true)}>
        {t("local.others", { count: others.length })}
      </button>
    </div>
  {/if}
  {#if server.hint && mayEnlarge}<p class="small">{say(server.hint)}</p>{/if}
</div>

<style>
  .remark {
    flex: 1 1 200px;
  }
</style>
