<!-- What the check of a new key found. Saving a rejected one takes a click of its own, in another place. -->
<script lang="ts">
  import { t } from "#/lib/words.svelte";
  import CheckResult from "./CheckResult.svelte";
  import type { Connecting } from "./connecting.svelte";

  const { connecting, onsave }: { connecting: Connecting; onsave: () => unknown } = $props();
</script>

<CheckResult check={connecting.check} />
{#if connecting.isRefused}
  <div>
    <!-- It may appear under the pointer between the two halves of a double click. -->
    <button type="button" class="link" onclick={(event) => event.detail < 2 && onsave()}>
      {t("providers.save_anyway")}
    </button>
  </div>
{/if}
