<script lang="ts">
  import type { Found, ServerView } from "#/bindings";
  import AddButton from "#/components/AddButton.svelte";
  import Dialog from "#/components/Dialog.svelte";
  import FoundList from "#/components/FoundList.svelte";
  import type { MenuItem } from "#/components/Menu.svelte";
  import Page from "#/components/Page.svelte";
  import { call } from "#/lib/api";
  import { save } from "#/lib/changes.svelte";
  import { shown } from "#/lib/fields";
  import { moves } from "#/lib/folders";
  import { live } from "#/lib/loading.svelte";
  import { t } from "#/lib/words.svelte";
  import AddServers from "./AddServers.svelte";
  import ServerDialog from "./ServerDialog.svelte";
  import TestResult from "./TestResult.svelte";
  import { type Subject, testsHere } from "./tests.svelte";

  type Item = Found<ServerView>;
  const view = live(() => call("servers", {}));
  const items = $derived(view.value ?? []);
  const loaded = $derived(items.filter((item) => item.standing === "loaded"));
  const tests = testsHere();
  let open = $state.raw<{ add: true } | { edit?: Item } | { review: Item[] }>();
  const onclose = (): void => (open = undefined);
  const subjectOf = ({ file, details }: Item): Subject => ({ id: file.id, form: details.form });

  function start(chosen: Item[]): boolean {
    void tests.run(chosen.map(subjectOf));
    return true;
  }

  /** A project's files may be a stranger's, so their commands are shown first. */
  function test(chosen: Item[]): void {
    if (chosen.some((item) => item.layer === "project")) open = { review: chosen };
    else start(chosen);
  }

  function itemActions(item: Item): MenuItem[] {
    const { id } = item.file;
    const of = "server";
    const inForce = [
      { label: t("mcp.duplicate"), run: () => save({ of, do: "duplicate", id }) },
      ...moves(item.layer, (to) => save({ of, do: "move", id, to })),
    ];
    return [
      { label: t("mcp.test"), run: () => test([item]) },
      { label: t("word.edit"), run: () => (open = { edit: item }) },
      ...(item.details.is_read
        ? inForce
        : [{ label: t("fix.activate"), run: () => save({ of, do: "activate", id }) }]),
      { label: t("word.delete"), dangerous: true, run: () => save({ of, do: "delete", id }) },
    ];
  }
</script>

{#snippet add()}<AddButton label={t("mcp.add")} onclick={() => (open = { add: true })} />{/snippet}

<Page {view}>
  {#snippet actions()}
    {#if tests.running}
      <button type="button" class="button" onclick={() => tests.cancel()}>{t("mcp.stop_tests")}</button>
    {:else if loaded.length}
      <button type="button" class="button" onclick={() => test(loaded)}>{t("mcp.test_all")}</button>
    {/if}
    {@render add()}
  {/snippet}
  <FoundList
    area="mcp"
    {items}
    monospaced
    summary={(item) => item.details.target}
    subject={(item) => `mcp_servers.${item.name}`}
    actions={itemActions}
    onopen={(edit) => (open = { edit })}
    onswitch={(item, layer, on) => save({ of: "server", do: "switch", id: item.file.id, layer, on })}
    isRead={(item) => item.details.is_read}
    empty={add}
  >
    {#snippet below(item)}
      {const job = $derived(item.standing === "hidden" ? undefined : tests.of(subjectOf(item)))}
      {#if job}<TestResult {job} />{/if}
    {/snippet}
  </FoundList>
</Page>

{#if open && "add" in open}
  <AddServers {onclose} onmanual={() => (open = {})} />
{:else if open && "review" in open}
  {const chosen = $derived(open.review)}
  <Dialog
    title={t("mcp.review_title")}
    subtitle={t("mcp.review_hint")}
    action={t("mcp.run")}
    {onclose}
    onsubmit={() => start(chosen)}
  >
    {#each chosen.filter((item) => item.layer === "project") as { name, details } (name)}
      <div>
        <strong>{name}</strong>
        <pre class="whole">{[
            ...Object.entries(details.form.env).map(([name, value]) => `${name}=${shown(value)}`),
            details.target,
          ].join("\n")}</pre>
        {#if details.form.env_allowlist.length}<p class="small">
            {t("mcp.allowlist")}: {details.form.env_allowlist.join(", ")}
          </p>{/if}
      </div>
    {/each}
  </Dialog>
{:else if open}
  <ServerDialog item={open.edit} {onclose} />
{/if}

<style>
  .whole {
    padding: var(--s2) var(--s3);
    border-radius: var(--radius);
    background: var(--sunken);
  }
</style>
