<script lang="ts">
  import { untrack } from "svelte";
  import type { AgentChoices, AgentForm, AgentStarter, Found, ListedAgent } from "#/bindings";
  import Dialog from "#/components/Dialog.svelte";
  import Field from "#/components/Field.svelte";
  import Fold from "#/components/Fold.svelte";
  import SavesTo from "#/components/SavesTo.svelte";
  import MarkdownEditor from "#/editor/MarkdownEditor.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { submit } from "#/lib/changes.svelte";
  import { type Place, placeOf } from "#/lib/drafts.svelte";
  import { Form } from "#/lib/forms.svelte";
  import { derivedJob } from "#/lib/loading.svelte";
  import { say, short, showsDetails, t } from "#/lib/words.svelte";
  import Knowledge from "./Knowledge.svelte";
  import Starters from "./Starters.svelte";
  import Tools from "./Tools.svelte";

  interface Props {
    stored: AgentForm;
    item?: Found<ListedAgent>;
    copyOf?: Found<ListedAgent>;
    place?: Place;
    choices: AgentChoices;
    starters: AgentStarter[];
    onclose: () => void;
  }

  const props: Props = $props();
  const { stored, item, copyOf, place, choices, starters, onclose } = untrack(() => ({ ...props }));
  const form = new Form(
    { fields: stored },
    place ?? placeOf("agent", item?.file.path, copyOf && `${copyOf.layer}/${copyOf.name}`),
  );
  const was = form.was.fields;
  const now = $derived(form.now.fields);
  const models = derivedJob(() => call("models", { layer: "global" }));
  const isListed = $derived(
    models.value?.usable.some(([, listed]) => listed.some(({ name }) => name === stored.agent.model)),
  );

  const tier = $derived(choices.tool_tiers.find(({ value }) => value === now.agent.tool_tier));

  function onsubmit(): Promise<boolean> {
    return submit(
      item
        ? { of: "agent", do: "save", id: item.file.id, was, now }
        : { of: "agent", do: "create", layer: app.layer, copy_of: copyOf?.file.id ?? null, now },
    );
  }
</script>

<Dialog
  title={item
    ? t("word.edit_named", { name: item.name })
    : copyOf
      ? t("agents.copy_of", { name: copyOf.name })
      : t("agents.new")}
  subtitle={item && showsDetails()
    ? short(item.file.path)
    : copyOf?.layer === "bundled"
      ? t("agents.copy_hint")
      : undefined}
  {onclose}
  {onsubmit}
  changed={form.changed}
  keepsDraft
  ondiscard={() => form.discard()}
>
  {#if !item && !copyOf}<Starters bind:form={form.now.fields} {starters} />{/if}
  <div class="columns named">
    <Field label={t("form.name")} hint={t("form.name_hint")}>
      <input placeholder="test-writer" bind:value={now.agent.name} />
    </Field>
    <Field label={t("agents.description")} hint={t("agents.description_hint")}>
      <input bind:value={now.agent.description} />
    </Field>
  </div>
  <MarkdownEditor
    bind:text={now.prompt}
    label={t("agents.prompt")}
    hint={t("agents.prompt_hint")}
    height="clamp(110px, 100vh - 520px, 220px)"
  />
  <Fold label={tier?.value ? `${t("agents.more")} · ${say(tier.label)}` : t("agents.more")}>
    <Tools bind:agent={now.agent} {choices} />
    <div class="columns">
      <Field label={t("setting.default_model")} hint={t("agents.model_hint")}>
        <select bind:value={now.agent.model}>
          <option value="">{t("models.same_as_main")}</option>
          {#if stored.agent.model && !isListed}<option>{stored.agent.model}</option>{/if}
          {#each models.value?.usable ?? [] as [provider, listed], index (index)}
            <optgroup label={provider}>
              {#each listed as model, index (index)}<option value={model.name}>{model.label}</option>{/each}
            </optgroup>
          {/each}
        </select>
      </Field>
      <Field label={t("agents.rounds")} hint={t("agents.rounds_hint")}>
        <input
          type="number"
          min={choices.fewest_rounds}
          bind:value={
            () => now.agent.max_tool_rounds || null,
            (rounds) => (now.agent.max_tool_rounds = Math.max(0, Math.round(rounds ?? 0)))
          }
        />
      </Field>
    </div>
  </Fold>
  {#if item}<Knowledge id={item.file.id} />{/if}
  {#snippet tools()}
    {#if !item}<SavesTo />{/if}
  {/snippet}
</Dialog>

<style>
  .named {
    grid-template-columns: minmax(0, 3fr) minmax(0, 4fr);
  }
</style>
