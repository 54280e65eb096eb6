<!-- Leads back a step in a dialog. It takes the focus, since the button that led here has gone. -->
<script lang="ts">
  import ChevronLeft from "@lucide/svelte/icons/chevron-left";

  const { label, onclick }: { label: string; onclick: () => void } = $props();
</script>

<div>
  <button type="button" class="link" {onclick} {@attach (button) => button.focus()}>
    <ChevronLeft size={14} />{label}
  </button>
</div>
