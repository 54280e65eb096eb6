<script lang="ts" module>
  export type Tone = "plain" | "good" | "warn" | "bad" | "busy";
</script>

<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import Info from "@lucide/svelte/icons/info";
  import Loader from "@lucide/svelte/icons/loader";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import type { Snippet } from "svelte";

  const { tone = "plain", children }: { tone?: Tone; children: Snippet } = $props();
  const Icon = $derived(
    { plain: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert, busy: Loader }[tone],
  );
</script>

<div class="note {tone}" role={tone === "bad" ? "alert" : "status"}>
  <Icon size={15} class={tone === "busy" ? "spin" : ""} />
  <div class="grow">{@render children()}</div>
</div>
