<!-- A provider's logo. Its tile is light in both themes, since many logos are black. -->
<script lang="ts" module>
  let logos = $state.raw<typeof import("./logos")>();
</script>

<script lang="ts">
  import { onMount } from "svelte";
  import type { LogoKind } from "./logos";

  const { id = "", kind }: { id?: string; kind: LogoKind } = $props();
  const source = $derived(logos?.logoOf(id, kind));
  const StandIn = $derived(logos?.SYMBOLS[kind]);

  onMount(async () => void (logos ??= await import("./logos")));
</script>

<span class="logo" aria-hidden="true">
  {#if source}<img src={source} alt="" width="20" height="20" />{:else if StandIn}<StandIn size={17} />{/if}
</span>

<style>
  .logo {
    display: grid;
    flex: none;
    place-items: center;
    width: var(--s8);
    height: var(--s8);
    border-radius: var(--s2);
    background: #fff;
    box-shadow: inset 0 0 0 1px #0000001a;
    color: #44474f;
  }
  :global([data-theme="dark"]) .logo {
    background: #e9e9ee;
  }
</style>
