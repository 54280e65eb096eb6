<!-- The providers that are not on the page yet, one tile for each brand. -->
<script lang="ts">
  import type { LocalServer, Provider } from "#/bindings";
  import { t } from "#/lib/words.svelte";
  import Logo from "./Logo.svelte";
  import type { LogoKind } from "./logos";

  interface Props {
    providers: Provider[];
    /** Undefined until they have been looked for. */
    servers: LocalServer[] | undefined;
    onconnect: (provider: Provider) => void;
    onrelay: () => void;
  }

  const { providers, servers, onconnect, onrelay }: Props = $props();
  const firsts = $derived(
    providers.filter(({ brand }, index) => providers.findIndex((other) => other.brand === brand) === index),
  );

  function describe({ id, brand, access }: Provider): string {
    if (servers?.some((server) => server.id === id && !server.models)) return t("providers.not_running");
    const count = providers.filter((provider) => provider.brand === brand).length;
    return count > 1 ? t("providers.variants", { count }) : t(`access.${access}`);
  }
</script>

{#snippet tile(id: string, kind: LogoKind, name: string, hint: string, onclick: () => void)}
  <li>
    <button type="button" class="line" {onclick}>
      <Logo {id} {kind} />
      <span class="grow"><strong class="clip">{name}</strong> <span class="small clip">{hint}</span></span>
    </button>
  </li>
{/snippet}

<ul class="brands">
  {#each firsts as first (first.brand)}
    {@render tile(first.id, first.access, first.brand, describe(first), () => onconnect(first))}
  {/each}
  {@render tile("", "relay", t("relay.title"), t("relay.needs"), onrelay)}
</ul>

<style>
  .brands {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(178px, 1fr));
    gap: var(--s2);
  }
  button {
    gap: 10px;
    width: 100%;
    padding: var(--s2) var(--s1) var(--s2) 10px;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    background: var(--surface);
  }
  button:hover {
    border-color: var(--track);
  }
  .clip {
    display: block;
  }
</style>
