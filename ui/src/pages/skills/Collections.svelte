<script lang="ts">
  import Library from "@lucide/svelte/icons/library-big";
  import type { SkillCollection } from "#/bindings";
  import Tiles from "#/components/Tiles.svelte";
  import { say } from "#/lib/words.svelte";

  const { items, onchoose }: { items: SkillCollection[]; onchoose: (one: SkillCollection) => void } =
    $props();
</script>

<Tiles {items} tile={({ title, summary }) => ({ title, summary: say(summary), icon: Library })} {onchoose} />
