<script lang="ts" module>
  /** The subject of the proxy's problems. */
  export const PROXY_SUBJECT = ".proxy";
</script>

<script lang="ts">
  import Note from "#/components/Note.svelte";
  import Problems from "#/components/Problems.svelte";
  import Section from "#/components/Section.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { live } from "#/lib/loading.svelte";
  import { say, t } from "#/lib/words.svelte";

  const view = live((control) => call("proxy", {}, control));
  const summary = $derived(view.value?.summary ?? view.error);
</script>

<Section title={t("proxy.title")} hint={t("proxy.hint")}>
  <div class="card">
    <div class="cell stack" data-name="proxy">
      <div>
        <div class="line">
          <p class="grow">{summary ? say(summary) : t("word.looking")}</p>
          <button type="button" class="button" onclick={() => (app.showsProxy = true)}>
            {t("proxy.change")}
          </button>
        </div>
        <Problems area="providers" subject={PROXY_SUBJECT} />
      </div>
      {#if view.value?.notice}<Note tone="warn">{say(view.value.notice)}</Note>{/if}
    </div>
  </div>
</Section>
