<script lang="ts">
  import { setContext } from "svelte";
  import type { ProxyChoice, Reach } from "#/bindings";
  import Dialog from "#/components/Dialog.svelte";
  import Field from "#/components/Field.svelte";
  import JobStatus from "#/components/JobStatus.svelte";
  import Note from "#/components/Note.svelte";
  import Segmented from "#/components/Segmented.svelte";
  import { call } from "#/lib/api";
  import { perform } from "#/lib/changes.svelte";
  import { derivedJob, jobAbout } from "#/lib/loading.svelte";
  import { IN_PROXY_DIALOG } from "#/lib/network";
  import { say, t } from "#/lib/words.svelte";

  const { onclose }: { onclose: () => void } = $props();
  const CHOICES: ProxyChoice[] = ["none", "system", "custom"];
  setContext(IN_PROXY_DIALOG, true);

  let choice = $state<ProxyChoice>();
  let custom = $state({ address: "", user: "", password: "", exceptions: "" });
  const view = derivedJob(async () => {
    const found = await call("proxy", {});
    choice = found.choice ?? "system";
    custom = { address: found.address, user: found.user, password: "", exceptions: found.exceptions };
    return found;
  });
  const keepsPassword = $derived(
    view.value?.has_password && custom.address === view.value.address && custom.user === view.value.user,
  );
  const disabled = $derived(
    !view.value ||
      (choice === "custom" && !custom.address.trim()) ||
      (choice === "system" && !view.value.system_is_usable),
  );
  const form = $derived({ choice: choice ?? "system", custom: { ...custom } });
  const test = jobAbout<Reach[]>(() => form);
</script>

<Dialog
  title={t("proxy.title")}
  subtitle={t("proxy.hint")}
  size="narrow"
  {disabled}
  {onclose}
  onsubmit={() => perform((consent) => call("set_proxy", { ...form, consent }))}
>
  <JobStatus job={view} doing={t("word.looking")} />
  {#if view.value}
    <Segmented
      label={t("proxy.title")}
      options={CHOICES.map((value) => ({ value, label: t(`proxy.choice.${value}`) }))}
      value={choice}
      onchange={(chosen) => (choice = chosen)}
    />
    {#if choice === "none"}
      <p>{t("proxy.none_hint")}</p>
    {:else if choice === "custom"}
      <Field label={t("proxy.address")} hint={t("proxy.address_hint")}>
        <input class="mono" placeholder="127.0.0.1:7890" bind:value={custom.address} />
      </Field>
      <div class="columns">
        <Field label={t("proxy.user")}>
          <input placeholder={t("proxy.optional")} bind:value={custom.user} />
        </Field>
        <Field label={t("proxy.password")}>
          <input
            type="password"
            autocomplete="off"
            placeholder={t(keepsPassword ? "proxy.password_kept" : "proxy.optional")}
            bind:value={custom.password}
          />
        </Field>
      </div>
      <Field label={t("proxy.exceptions")} hint={t("proxy.exceptions_hint")}>
        <input placeholder={t("proxy.optional")} bind:value={custom.exceptions} />
      </Field>
    {:else if view.value.system_is_usable}
      <p>{view.value.system.map(say).join(" ")}</p>
    {:else}
      <Note tone="warn">{view.value.system.map(say).join(" ")}</Note>
    {/if}
  {/if}
  {#if test.running || test.error || test.value}
    <div
      class="stack"
      {@attach (results) => {
        void test.value;
        results.scrollIntoView({ block: "nearest" });
      }}
    >
      <JobStatus job={test} doing={t("proxy.testing")} />
      {#each test.value ?? [] as { host, milliseconds, failure } (host)}
        <Note tone={failure ? "bad" : "good"}>
          <div class="line">
            <strong class="grow clip">{host}</strong>
            {#if !failure}<span class="muted">{t("proxy.answered", { milliseconds })}</span>{/if}
          </div>
          {#if failure}<p>{say(failure)}</p>{/if}
        </Note>
      {/each}
    </div>
  {/if}
  {#snippet tools()}
    <button
      type="button"
      class="button"
      {disabled}
      onclick={() => test.run((control) => call("test_proxy", form, control))}
    >
      {t("proxy.test")}
    </button>
  {/snippet}
</Dialog>

<style>
  .stack {
    scroll-margin: var(--s4);
  }
</style>
