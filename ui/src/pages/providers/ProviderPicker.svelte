<!-- Every way to connect, with each region and plan by name, in one list to search. -->
<script lang="ts">
  import type { Provider } from "#/bindings";
  import Picker, { type Option } from "#/components/Picker.svelte";
  import { t } from "#/lib/words.svelte";
  import Logo from "./Logo.svelte";
  import type { LogoKind } from "./logos";

  interface Props {
    providers: Provider[];
    anchor: HTMLElement;
    onconnect: (provider: Provider) => void;
    onrelay: () => void;
    onclose: () => void;
  }

  const { providers, anchor, onconnect, onrelay, onclose }: Props = $props();
  const options: (Option & { id?: string; kind: LogoKind })[] = $derived([
    ...providers.map((provider) => ({
      id: provider.id,
      kind: provider.access,
      label: provider.name,
      aside: t(`access.${provider.access}`),
      // People often know a provider by its models alone.
      keywords: `${provider.id} ${provider.brand} ${provider.id === "anthropic" ? "Claude" : ""}`,
      choose: () => onconnect(provider),
    })),
    { kind: "relay", label: t("relay.title"), aside: t("relay.needs"), pinned: true, choose: onrelay },
  ]);
</script>

<Picker label={t("providers.find")} {anchor} {options} {onclose}>
  {#snippet picture(option)}
    {const own = $derived(options.find((other) => other === option))}
    {#if own}<Logo id={own.id} kind={own.kind} />{/if}
  {/snippet}
</Picker>
