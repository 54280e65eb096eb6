<!-- Adding servers without typing them: pick a card, paste, import, or search the registry. -->
<script lang="ts">
  import { tick, untrack } from "svelte";
  import type { Candidate, FileRef, ImportSource, ServerCard } from "#/bindings";
  import BackLink from "#/components/BackLink.svelte";
  import Dialog from "#/components/Dialog.svelte";
  import Empty from "#/components/Empty.svelte";
  import Field from "#/components/Field.svelte";
  import JobStatus from "#/components/JobStatus.svelte";
  import SavesTo from "#/components/SavesTo.svelte";
  import Note from "#/components/Note.svelte";
  import Segmented from "#/components/Segmented.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { perform } from "#/lib/changes.svelte";
  import { derivedJob, job, paused } from "#/lib/loading.svelte";
  import { say, short, t } from "#/lib/words.svelte";
  import CandidateRow from "./CandidateRow.svelte";
  import CardSetup from "./CardSetup.svelte";
  import { Choice, isFirstChoice } from "./choices.svelte";
  import Gallery from "./Gallery.svelte";
  import Registry from "./Registry.svelte";

  interface Props {
    cards: ServerCard[];
    /** The card that it opens on. */
    first?: ServerCard;
    onclose: () => void;
    onmanual: () => void;
  }

  const { cards, first, onclose, onmanual }: Props = $props();
  const WAYS = ["gallery", "paste", "import", "registry"] as const;
  let way = $state<(typeof WAYS)[number]>("gallery");
  let card = $state.raw(untrack(() => first));
  const fromCard = $derived(card && new Choice(card.candidate, true));
  let gallery = $state<HTMLElement>();
  const { layer } = $derived(app);
  let text = $state("");
  const typed = paused(() => text, 120);
  let wasPasted = $state(false);
  // A paste is whole, so it is read without waiting for a pause.
  const toRead = $derived(wasPasted ? text : typed.value);
  const pasted = derivedJob(async () => (toRead.trim() ? call("paste_servers", { text: toRead }) : []));
  const sources = job<ImportSource[]>();
  let fromRegistry = $state.raw<Candidate>();

  const groups = $derived.by(() => {
    const listed =
      way === "import"
        ? (sources.value ?? [])
        : [
            {
              tool: "",
              path: "",
              fault: null,
              candidates: way === "paste" ? (pasted.value ?? []) : fromRegistry ? [fromRegistry] : [],
            },
          ];
    return listed.map((source) => ({
      ...source,
      choices: source.candidates.map(
        (candidate, _, all) => new Choice(candidate, way !== "import" && isFirstChoice(candidate, all)),
      ),
    }));
  });
  const chosen = $derived(
    fromCard ? [fromCard] : groups.flatMap((group) => group.choices).filter((choice) => choice.isChosen),
  );

  async function backToCards(): Promise<void> {
    const index = cards.findIndex(({ candidate }) => candidate.name === card?.candidate.name);
    card = undefined;
    await tick();
    gallery?.querySelectorAll("button")[index]?.focus();
  }

  function show(next: typeof way): void {
    way = next;
    if (way === "import" && !sources.value) void sources.run((control) => call("find_servers", {}, control));
  }

  function readFile(file: FileRef | null): void {
    const others = sources.value ?? [];
    [way, card] = ["import", undefined];
    if (file)
      void sources.run(async () => [
        await call("read_servers", { id: file.id }),
        ...others.filter(({ path }) => path !== file.path),
      ]);
  }

  function onsubmit(): Promise<boolean> {
    const picks = chosen.map((choice) => choice.pick);
    return perform((consent) => call("import_servers", { picks, layer, consent }));
  }

  app.takeDrops(readFile);
</script>

<Dialog
  title={t("mcp.add")}
  action={chosen.length > 1 ? t("mcp.add_count", { count: chosen.length }) : t("word.add")}
  disabled={!chosen.length || chosen.some((choice) => choice.sharesName(chosen))}
  changed={fromCard ? Object.values(fromCard.answers).some(Boolean) : chosen.length > 0}
  {onclose}
  {onsubmit}
>
  {#if !card}<Segmented
      label={t("mcp.add")}
      options={WAYS.map((value) => ({ value, label: t(`mcp.way.${value}`) }))}
      value={way}
      onchange={show}
    />{/if}
  {#if card && fromCard}
    <BackLink label={t("gallery.back")} onclick={backToCards} />
    <CardSetup {card} choice={fromCard} {layer} />
  {:else if way === "gallery"}
    <div bind:this={gallery}><Gallery {cards} onchoose={(one) => (card = one)} /></div>
  {:else if way === "paste"}
    <Field label={t("mcp.paste_label")} hint={t("mcp.paste_hint")}>
      <textarea
        class="mono"
        rows="5"
        bind:value={text}
        oninput={(event) => (wasPasted = "inputType" in event && event.inputType === "insertFromPaste")}
      ></textarea>
    </Field>
    {#if pasted.error}<Note tone="bad">{say(pasted.error)}</Note>{/if}
  {:else if way === "import"}
    <JobStatus job={sources} doing={t("word.looking")} />
    {#if sources.value?.length === 0}<Empty
        title={t("mcp.no_sources")}
        hint={t("mcp.no_sources_hint")}
      />{/if}
  {:else}
    <Registry bind:chosen={fromRegistry} />
  {/if}
  {#each groups as { tool, path, fault, choices } (path)}
    {#if choices.length || fault}
      <div class="stack">
        {#if path}
          <div class="line">
            <p class="grow"><strong>{tool}</strong> <span class="small">{short(path)}</span></p>
            {#if choices.length > 1}
              <button
                type="button"
                class="link"
                onclick={() =>
                  choices.forEach((choice) => (choice.isChosen = choice.candidate.verdict !== "impossible"))}
              >
                {t("word.select_all")}
              </button>
            {/if}
          </div>
        {/if}
        {#if fault}
          <Note tone="bad">{say(fault)}</Note>
        {:else}
          <ul class="card">
            {#each choices as choice (choice)}<CandidateRow {choice} {chosen} {layer} />{/each}
          </ul>
        {/if}
      </div>
    {/if}
  {/each}
  {#snippet tools(leave)}
    {#if way === "import"}
      <button
        type="button"
        class="button"
        onclick={async () => readFile(await call("pick", { what: "file" }))}
      >
        {t("word.choose_file")}
      </button>
    {:else if !card}
      <button type="button" class="link" onclick={() => leave(onmanual)}>{t("mcp.add_by_hand")}</button>
    {/if}
    {#if chosen.length}<SavesTo />{/if}
  {/snippet}
</Dialog>
