<script lang="ts">
  import type { Service } from "#/bindings";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { feedback } from "#/lib/changes.svelte";
  import { derivedJob } from "#/lib/loading.svelte";
  import { say, t, when } from "#/lib/words.svelte";

  const { service }: { service: Service } = $props();
  const own = $derived(service);
  // Asked again after our own saves, which may be a new sign-in, and not at each outside change.
  const account = derivedJob(async (control) => {
    void feedback.saves;
    const found = await call("account", { service: own }, control);
    // The core has noted whether the sign-in still works, which the verdict depends on.
    if (found.is_accepted !== null) await app.refresh();
    return found;
  });
  const remark = $derived(account.error ?? account.value?.remark);
  const span = (hours: number): string =>
    hours >= 168 ? t("account.week") : hours >= 24 ? t("account.day") : t("account.hours", { count: hours });
</script>

{#if account.value?.is_accepted !== false}<p class="small">
    {account.value?.name ?? t("account.signed_in")}
    {#if account.value?.plan}<span class="tag plan">{account.value.plan}</span>{/if}
  </p>{/if}
{#if remark}<p class="small">{say(remark)}</p>{/if}
{#each account.value?.usage ?? [] as { hours, percent_left, resets_at }, index (index)}
  <label class="line small">
    <progress max="100" value={percent_left}></progress>
    {t("account.left", { span: span(hours), percent: percent_left })}{resets_at
      ? t("account.resets", { time: when(resets_at * 1000) })
      : ""}
  </label>
{/each}

<style>
  progress {
    width: 96px;
    height: 6px;
    overflow: hidden;
    border: 0;
    border-radius: 3px;
    background: var(--line);
    appearance: none;
  }
  /* The system's own track is light in both themes. */
  progress::-webkit-progress-bar {
    background: var(--line);
  }
  progress::-webkit-progress-value {
    background: var(--accent);
  }
  .plan {
    text-transform: capitalize;
  }
</style>
