<!-- Edits one layer's value where it stands, or moves it to another layer. -->
<script lang="ts">
  import { tick, untrack } from "svelte";
  import type { Cell, Row } from "#/bindings";
  import CommandText from "#/components/CommandText.svelte";
  import Fold from "#/components/Fold.svelte";
  import type { MenuItem } from "#/components/Menu.svelte";
  import MenuItems from "#/components/MenuItems.svelte";
  import Modal from "#/components/Modal.svelte";
  import Switch from "#/components/Switch.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { feedback, save } from "#/lib/changes.svelte";
  import { derivedJob } from "#/lib/loading.svelte";
  import { layerName, say, t } from "#/lib/words.svelte";
  import SettingControl from "../general/SettingControl.svelte";
  import ModelControl from "../models/ModelControl.svelte";

  const { row, cell, anchor, onclose }: { row: Row; cell: Cell; anchor: HTMLElement; onclose: () => void } =
    $props();
  const { key, layer } = untrack(() => ({ key: row.key, layer: cell.layer }));
  const label = $derived(say(row.label));
  const models = derivedJob(() => call("models", { layer }));
  const servers = derivedJob(async () => (untrack(() => row.kind) === "servers" ? call("servers", {}) : []));
  const server = $derived(
    servers.value?.find((found) => `mcp_servers.${found.name}` === key && found.switches.length > 0),
  );

  // The toast says how it went, and cannot be reached while this is open.
  // A slider saves at each step, so it stays until a step fails.
  const isSlider = $derived(typeof row.kind === "object" && "percent" in row.kind);
  const toastBefore = feedback.toast;
  $effect(() => {
    const { toast } = feedback;
    if (toast && toast !== toastBefore && (!isSlider || "error" in toast)) onclose();
  });

  const actions: MenuItem[] = $derived.by(() => {
    if (cell.state === "absent") return [];
    const others = app.layers.filter((to) => to !== layer && (!row.global_only || to === "global"));
    const moves = [false, true].flatMap((copy) =>
      others.map((to) => ({
        label: t(copy ? "word.copy_to" : "word.move_to", { layer: layerName(to) }),
        run: () => save({ of: "setting", do: "move", key, from: layer, to, copy }),
      })),
    );
    return [
      ...moves,
      {
        label: t("compare.remove"),
        dangerous: true,
        run: () => save({ of: "setting", do: "unset", key, layer }),
      },
    ];
  });

  async function choose(item: MenuItem): Promise<void> {
    onclose();
    await tick();
    item.run();
  }
</script>

<Modal {label} {anchor} {onclose}>
  <div class="stack">
    <p><strong>{label}</strong> <span class="tag">{layerName(layer)}</span></p>
    {#if row.global_only && layer !== "global"}
      <p class="small">{t("general.global_only")}</p>
    {:else if row.kind === "model" || row.kind === "level" || row.kind === "model_entries"}
      {#if models.value}<ModelControl {key} {label} {layer} models={models.value} />{/if}
    {:else if row.kind === "servers"}
      {#if server}
        <div class="line">
          <span class="grow">{t("compare.in_use")}</span>
          <Switch
            {label}
            on={server.switches.some((own) => own.layer === layer && own.on)}
            onchange={(on) => save({ of: "server", do: "switch", id: server.file.id, layer, on })}
          />
        </div>
        <Fold label={t("compare.what_it_runs")}><CommandText text={server.details.target} /></Fold>
      {/if}
      <div>
        <button type="button" class="link" onclick={() => app.go("mcp")}>
          {t("word.go_to", { name: t("page.mcp") })}
        </button>
      </div>
    {:else}
      <SettingControl {row} {cell} />
    {/if}
  </div>
  {#if actions.length}<div class="actions"><MenuItems {label} items={actions} onchoose={choose} /></div>{/if}
</Modal>

<style>
  .stack {
    min-width: 240px;
    max-width: 520px;
    padding: var(--s3) var(--s4);
  }
  .actions {
    overflow: auto;
    border-top: 1px solid var(--line);
  }
</style>
