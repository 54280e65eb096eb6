<script lang="ts">
  import { untrack } from "svelte";
  import type { Found, Probe, ServerForm, ServerView } from "#/bindings";
  import Dialog from "#/components/Dialog.svelte";
  import SavesTo from "#/components/SavesTo.svelte";
  import { app } from "#/lib/app.svelte";
  import { submit } from "#/lib/changes.svelte";
  import { Form } from "#/lib/forms.svelte";
  import { jobAbout } from "#/lib/loading.svelte";
  import { short, showsDetails, t } from "#/lib/words.svelte";
  import ServerFields from "./ServerFields.svelte";
  import TestResult from "./TestResult.svelte";
  import { test } from "./tests.svelte";

  const props: { item?: Found<ServerView>; onclose: () => void } = $props();
  const item = untrack(() => props.item);
  const BLANK: ServerForm = {
    transport: "stdio",
    command: "",
    args: [],
    url: "",
    env: {},
    env_allowlist: [],
    sensitive_tools: [],
    disabled: false,
  };
  const form = new Form(item?.details.form ?? BLANK);
  const { was } = form;
  let name = $state(item?.name ?? "");
  const { layer } = $derived(app);
  const probe = jobAbout<Probe>(() => form.now);

  const onsubmit = (): Promise<boolean> => {
    // Saving reports its own error, which may be the same one.
    if (probe.error) probe.clear();
    return submit(
      item
        ? { of: "server", do: "save", id: item.file.id, name, was, now: form.now }
        : { of: "server", do: "add", layer, name, now: form.now },
    );
  };
</script>

<Dialog
  title={item ? t("word.edit_named", { name: item.name }) : t("mcp.new")}
  subtitle={item && showsDetails() ? short(item.file.path) : undefined}
  changed={form.changed}
  onclose={props.onclose}
  {onsubmit}
>
  <ServerFields bind:form={form.now} bind:name hasOnlyUrl={item?.details.has_only_url} />
  <div
    class="result"
    {@attach (end) =>
      void ((probe.running || probe.value || probe.error) && end.scrollIntoView({ block: "nearest" }))}
  >
    <TestResult job={probe} />
  </div>
  {#snippet tools()}<button
      type="button"
      class="button"
      onclick={() => test(probe, { id: item?.file.id ?? null, form: form.now })}
    >
      {t("mcp.test")}
    </button>
    {#if !item}<SavesTo />{/if}{/snippet}
</Dialog>

<style>
  .result {
    scroll-margin-bottom: var(--s5);
  }
</style>
