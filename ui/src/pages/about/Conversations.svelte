<script lang="ts">
  import JobStatus from "#/components/JobStatus.svelte";
  import Section from "#/components/Section.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { copy } from "#/lib/changes.svelte";
  import { derivedJob } from "#/lib/loading.svelte";
  import { t, when } from "#/lib/words.svelte";

  const conversations = derivedJob((control) => call("conversations", {}, control));
</script>

<Section
  title={t("about.conversations", { name: app.frame.project?.name })}
  hint={t("about.conversations_hint")}
>
  <JobStatus job={conversations} doing={t("word.looking")} />
  {#if conversations.value}
    <ul class="card">
      {#each conversations.value as { title, last_active, turns, resume }, index (index)}
        <li class="row">
          <div class="grow">
            <p class="clip">{title || t("about.untitled")}</p>
            <p class="small">{when(last_active)} · {t("about.turns", { count: turns })}</p>
          </div>
          <button type="button" class="button" title={resume} onclick={() => copy(resume)}>
            {t("about.copy_resume")}
          </button>
        </li>
      {:else}
        <li class="row muted">{t("about.no_conversations")}</li>
      {/each}
    </ul>
  {/if}
</Section>
