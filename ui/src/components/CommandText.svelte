<!-- A command line or an address, which wraps between words and after slashes before it breaks a word. -->
<script lang="ts">
  const { text }: { text: string } = $props();
  const parts = $derived(text.match(/[^/\\=&,]*[/\\=&,]+|.+/gs) ?? []);
</script>

<code>
  {#each parts as part, index (index)}{part}<wbr />{/each}
</code>
