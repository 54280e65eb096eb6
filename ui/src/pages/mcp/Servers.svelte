<script lang="ts">
  import type { Found, ServerCard, ServerView } from "#/bindings";
  import AddButton from "#/components/AddButton.svelte";
  import AreaProblems from "#/components/AreaProblems.svelte";
  import Dialog from "#/components/Dialog.svelte";
  import Fold from "#/components/Fold.svelte";
  import FoundList from "#/components/FoundList.svelte";
  import type { MenuItem } from "#/components/Menu.svelte";
  import Page from "#/components/Page.svelte";
  import Section from "#/components/Section.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { reporting, save } from "#/lib/changes.svelte";
  import { moves } from "#/lib/folders";
  import { live } from "#/lib/loading.svelte";
  import { Viewport } from "#/lib/viewport.svelte";
  import { say, showsDetails, t } from "#/lib/words.svelte";
  import AddServers from "./AddServers.svelte";
  import Gallery from "./Gallery.svelte";
  import ServerDialog from "./ServerDialog.svelte";
  import TestResult from "./TestResult.svelte";
  import { type Subject, testsFinished, testsHere } from "./tests.svelte";
  import WhatItRuns from "./WhatItRuns.svelte";

  type Item = Found<ServerView>;
  const viewport = new Viewport();
  const view = live(() => {
    void testsFinished();
    return call("servers_in_view", { view: viewport.inView });
  });
  const gallery = live(() => call("server_cards", {}));
  const cards = $derived(gallery.value ?? []);
  const tests = testsHere();
  let open = $state.raw<{ add: true; card?: ServerCard } | { edit?: Item } | { review: Item[] }>();
  const onclose = (): void => (open = undefined);
  const subjectOf = ({ file, details }: Item): Subject => ({ id: file.id, form: details.form });

  const subject = (name: string): string => `mcp_servers.${name}`;

  function start(chosen: Item[]): boolean {
    void tests.run(chosen.map(subjectOf));
    return true;
  }

  /** A project's files may be a stranger's, so their commands are shown first. */
  function test(chosen: Item[]): void {
    if (chosen.some((item) => item.layer === "project")) open = { review: chosen };
    else start(chosen);
  }

  async function testAll(): Promise<void> {
    const all = await reporting(call("servers", {}));
    if (all) test(all.filter(({ standing }) => standing === "loaded"));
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

<Page {view}>
  {#snippet actions()}
    {#if tests.running}
      <button type="button" class="button" onclick={() => tests.cancel()}>{t("mcp.stop_tests")}</button>
    {:else if view.value?.has_loaded}
      <button type="button" class="button" onclick={testAll}>{t("mcp.test_all")}</button>
    {/if}
    <AddButton label={t("mcp.add")} onclick={() => (open = { add: true })} />
  {/snippet}
  {#if !view.value?.names.length}
    <AreaProblems area="mcp" subjects={[]} />
    <Section title={t("mcp.empty")} hint={t("mcp.empty_hint")}>
      <Gallery {cards} onchoose={(card) => (open = { add: true, card })} />
    </Section>
  {:else}
    <FoundList
      area="mcp"
      items={view.value}
      {viewport}
      busy={view.running}
      summary={({ details }) => (details.summary ? say(details.summary) : "")}
      {subject}
      actions={itemActions}
      onopen={(edit) => (open = { edit })}
      onswitch={(item, layer, on) => save({ of: "server", do: "switch", id: item.file.id, layer, on })}
      isRead={(item) => item.details.is_read}
    >
      {#snippet below(item)}
        {const job = $derived(item.standing === "hidden" ? undefined : tests.of(subjectOf(item)))}
        {#if job}
          <TestResult
            {job}
            said={app
              .problemsOf("mcp", subject(item.name))
              .filter(({ file }) => file.path === item.file.path)
              .map(({ message }) => message)}
          />
        {/if}
        {#if item.layer === "project" && item.details.target}
          <div class="small runs">
            <Fold label={t("mcp.what_it_runs")}><WhatItRuns server={item.details} /></Fold>
          </div>
        {:else if showsDetails()}
          <p class="small mono clip">{item.details.target}</p>
        {/if}
      {/snippet}
    </FoundList>
  {/if}
</Page>

{#if open && "add" in open}
  <AddServers {cards} first={open.card} {onclose} onmanual={() => (open = {})} />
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
        <WhatItRuns server={details} />
      </div>
    {/each}
  </Dialog>
{:else if open}
  <ServerDialog item={open.edit} {onclose} />
{/if}

<style>
  .runs {
    margin-top: var(--s1);
  }
</style>
