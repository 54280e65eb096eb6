<!-- The settings files side by side. -->
<script lang="ts">
  import { app } from "#/lib/app.svelte";
  import FileColumn from "./FileColumn.svelte";
</script>

<div class="columns">
  {#each app.frame.layers as layer (layer.layer)}<FileColumn {...layer} />{/each}
</div>
