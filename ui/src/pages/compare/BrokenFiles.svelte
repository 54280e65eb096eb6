<!-- Why a layer's settings file counts for nothing in the comparison below. -->
<script lang="ts">
  import ProblemList from "#/components/ProblemList.svelte";
  import { app } from "#/lib/app.svelte";

  const broken = $derived(app.frame.layers.filter((layer) => layer.is_broken).map((layer) => layer.file.id));
</script>

<ProblemList
  problems={app.frame.problems.filter(
    ({ severity, file }) => severity === "error" && broken.includes(file.id),
  )}
/>
