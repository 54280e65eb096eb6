<script lang="ts">
  import Segmented from "#/components/Segmented.svelte";
  import { app } from "#/lib/app.svelte";
  import { layerName, short, t } from "#/lib/words.svelte";
  import { NAVIGATION } from "./navigation";
  import ProjectPicker from "./ProjectPicker.svelte";

  const isLayered = $derived(NAVIGATION.flat().some(({ page, layered }) => page === app.page && layered));
</script>

<header class="line">
  <ProjectPicker />
  {#if isLayered && app.file}
    {const { file } = $derived(app.file)}
    {#if app.layers.length > 1}
      <span class="muted label">{t("frame.editing")}</span>
      <Segmented
        label={t("frame.editing")}
        options={app.layers.map((value) => ({ value, label: layerName(value) }))}
        value={app.layer}
        onchange={(layer) => (app.layer = layer)}
      />
    {/if}
    {#if app.page !== "hooks"}
      <button
        type="button"
        class="small clip path"
        title="{t('word.open_file')}: {file.path}"
        onclick={() => app.edit(file)}
      >
        <bdi>{short(file.path)}</bdi>
      </button>
    {/if}
  {/if}
</header>

<style>
  header {
    height: 48px;
    padding: 0 var(--s6);
    border-bottom: 1px solid var(--line);
  }
  .label {
    flex: none;
    margin-left: var(--s2);
  }
  .path {
    margin-left: auto;
    /* A long path loses its beginning, not its file name. */
    direction: rtl;
  }
  .path:hover {
    color: var(--accent);
    text-decoration: underline;
  }
  @media (width < 900px) {
    .label {
      display: none;
    }
  }
</style>
