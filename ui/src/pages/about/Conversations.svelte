<script lang="ts">
  import JobStatus from "#/components/JobStatus.svelte";
  import Section from "#/components/Section.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { derivedJob } from "#/lib/loading.svelte";
  import { t, when } from "#/lib/words.svelte";
  import { openFermi } from "./opening";

  const conversations = derivedJob((control) => call("conversations", {}, control));
</script>

<Section title={t("about.conversations", { name: app.frame.project?.name })}>
  <JobStatus job={conversations} doing={t("word.looking")} />
  {#if conversations.value}
    <ul class="card">
      {#each conversations.value as { id, title, last_active, turns }, index (index)}
        <li class="row">
          <div class="grow">
            <p class="clip">{title || t("about.untitled")}</p>
            <p class="small">{when(last_active)} · {t("about.turns", { count: turns })}</p>
          </div>
          <button type="button" class="button" onclick={() => openFermi({ what: "resume", session: id })}>
            {t("open.resume")}
          </button>
        </li>
      {:else}
        <li class="row muted">{t("about.no_conversations")}</li>
      {/each}
    </ul>
  {/if}
</Section>
