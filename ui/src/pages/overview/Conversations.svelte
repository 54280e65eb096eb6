<script lang="ts">
  import More from "#/components/More.svelte";
  import Section from "#/components/Section.svelte";
  import { boot, call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { live } from "#/lib/loading.svelte";
  import { t, when } from "#/lib/words.svelte";
  import { openFermi } from "../about/opening";

  // The first come with the page, so that nothing moves after the first paint.
  const atStart = app.frame === boot.frame ? boot.conversations : undefined;
  const view = live(async () => (atStart && !app.revision ? atStart : call("conversations", {})));
  const conversations = $derived(view.value ?? atStart);
  let shown = $state(3);
</script>

<!-- Fermi's sessions are not watched, and the user comes back here from one. -->
<svelte:window onfocus={() => view.run(() => call("conversations", {}), true)} />

{#if conversations}
  <Section title={t("about.conversations")}>
    <ul class="card">
      {#each conversations.slice(0, shown) as { id, title, last_active, turns } (id)}
        <li class="row">
          <div class="grow">
            <p class="clip" id="conversation-{id}">{title || t("about.untitled")}</p>
            <p class="small">
              {last_active && `${when(last_active)} · `}{t("about.turns", { count: turns })}
            </p>
          </div>
          <button
            type="button"
            class="button"
            aria-describedby="conversation-{id}"
            onclick={() => openFermi({ what: "resume", session: id })}
          >
            {t("open.resume")}
          </button>
        </li>
      {:else}
        <li class="row muted">{t("about.no_conversations")}</li>
      {/each}
    </ul>
    <More bind:shown total={conversations.length} eager={false} />
  </Section>
{/if}
