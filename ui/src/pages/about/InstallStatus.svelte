<!-- How far the install is, or why it failed and the other way in. -->
<script lang="ts">
  import ErrorText from "#/components/ErrorText.svelte";
  import ExternalLink from "#/components/ExternalLink.svelte";
  import Note from "#/components/Note.svelte";
  import { call } from "#/lib/api";
  import { megabytes, t } from "#/lib/words.svelte";
  import { installFermi, installing } from "./installing.svelte";

  const step = $derived(installing.progress);
  const download = $derived(step?.step === "downloaded" ? step : undefined);
</script>

{#if installing.running}
  <Note tone="busy">
    <div class="line">
      <span class="grow">
        {t(
          step?.step === "unpacking"
            ? "install.unpacking"
            : step
              ? "install.downloading"
              : "install.starting",
        )}
      </span>
      {#if download}
        <!-- A screen reader would read out every change. -->
        <span class="small amount" aria-hidden="true">
          {megabytes(download.bytes)}{download.total ? ` / ${megabytes(download.total)}` : ""} MB
        </span>
      {/if}
      <button type="button" class="link" onclick={() => installing.cancel()}>{t("word.stop")}</button>
    </div>
    {#if download?.total}
      <progress value={download.bytes} max={download.total} aria-label={t("install.downloading")}></progress>
    {/if}
  </Note>
{:else if installing.error}
  <Note tone="bad"><ErrorText error={installing.error} /></Note>
  {#await call("release_address", {}) then address}
    {#if address}
      <Note>
        <p>{t("install.get_file")}</p>
        <div class="line wrap files">
          {#each [address, `${address}.sha256`] as url (url)}
            <ExternalLink {url} label={url.slice(url.lastIndexOf("/") + 1)} />
          {/each}
        </div>
        <button type="button" class="button" onclick={() => installFermi(true)}>
          {t("install.from_file")}
        </button>
      </Note>
    {/if}
  {/await}
{/if}

<style>
  .files {
    gap: 0 var(--s4);
    margin: var(--s1) 0 var(--s2);
  }
  .amount {
    font-variant-numeric: tabular-nums;
  }
  progress {
    display: block;
    width: 100%;
    height: 4px;
    margin: var(--s2) 0 var(--s1);
    overflow: hidden;
    border-radius: 2px;
    appearance: none;
  }
  progress::-webkit-progress-bar {
    background: var(--edge);
  }
  progress::-webkit-progress-value {
    background: var(--accent-fill);
  }
</style>
