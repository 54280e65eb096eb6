<!-- What the project's own files need that this user lacks. Nothing here edits those files. -->
<script lang="ts">
  import type { Need } from "#/bindings";
  import Section from "#/components/Section.svelte";
  import { app } from "#/lib/app.svelte";
  import { t } from "#/lib/words.svelte";
  import NeedInDoubt from "./NeedInDoubt.svelte";
  import NeedRow from "./NeedRow.svelte";

  const keyOf = (need: Need): string => `${need.supply.kind} ${need.name}`;
  const { needs } = $derived(app.frame);
  const missing = $derived(new Set(needs.map(keyOf)));
  // The first frame has a row for all that the login shell may or may not bring, so that nothing moves when it answers.
  let doubted = $state.raw(app.frame.needs_in_doubt);
  const order = app.frame.needs_in_doubt.map(keyOf);
  const rows = $derived(
    [...doubted.filter((need) => !missing.has(keyOf(need))), ...needs].sort(
      (one, other) => order.indexOf(keyOf(one)) - order.indexOf(keyOf(other)),
    ),
  );
  // One that was really missing is a need like any other from then on, and goes when it is met or dismissed.
  $effect.pre(() => {
    const isMissing = (need: Need): boolean => missing.has(keyOf(need));
    if (doubted.some(isMissing)) doubted = doubted.filter((need) => !isMissing(need));
  });
  // Kept here, since a need's row goes as soon as it is met.
  let connecting = $state.raw<Need>();
</script>

{#if rows.length}
  <Section title={t("needs.title")} hint={t("needs.hint")}>
    <ul class="card">
      {#each rows as need (keyOf(need))}
        {#if missing.has(keyOf(need))}
          <NeedRow {need} onconnect={() => (connecting = need)} />
        {:else}
          <NeedInDoubt {need} />
        {/if}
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
