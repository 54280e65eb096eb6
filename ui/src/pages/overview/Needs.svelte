<!-- What the project's own files need that this user lacks. Nothing here edits those files. -->
<script lang="ts">
  import type { Need } from "#/bindings";
  import Section from "#/components/Section.svelte";
  import { app } from "#/lib/app.svelte";
  import { t } from "#/lib/words.svelte";
  import NeedRow from "./NeedRow.svelte";

  const { needs } = $derived(app.frame);
  // Kept here, since a need's row goes as soon as it is met.
  let connecting = $state.raw<Need>();
</script>

{#if needs.length}
  <Section title={t("needs.title")} hint={t("needs.hint")}>
    <ul class="card">
      {#each needs as need (`${need.supply.kind} ${need.name}`)}
        <NeedRow {need} onconnect={() => (connecting = need)} />
      {/each}
    </ul>
  </Section>
{/if}
{#if connecting?.supply.kind === "provider"}
  {#await import("../providers/ConnectNeeded.svelte") then { default: ConnectNeeded }}
    <ConnectNeeded
      id={connecting.name}
      custom={connecting.supply.custom}
      onclose={() => (connecting = undefined)}
    />
  {/await}
{/if}
