<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";

  const { label, onclick }: { label: string; onclick: () => void } = $props();
</script>

<button type="button" class="button primary" {onclick}><Plus size={14} />{label}</button>
