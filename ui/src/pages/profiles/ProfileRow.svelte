<script lang="ts">
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import type { ProfileCard } from "#/bindings";
  import Menu from "#/components/Menu.svelte";
  import { reporting } from "#/lib/changes.svelte";
  import { say, t } from "#/lib/words.svelte";
  import { applyProfile } from "./applying";

  interface Props {
    profile: ProfileCard;
    onchoose: () => void;
    onedit: () => unknown;
    ondelete: () => unknown;
  }

  const { profile, onchoose, onedit, ondelete }: Props = $props();
  const { id, name, parts, warnings, unlisted } = $derived(profile);
</script>

<li class="cell" data-name={name}>
  <div class="line">
    <strong class="grow clip" title={name}>{name}</strong>
    <button type="button" class="button" onclick={() => reporting(applyProfile(id, null))}>
      {t("profiles.apply_all")}
    </button>
    <button type="button" class="button" onclick={onchoose}>{t("profiles.apply_some")}</button>
    <Menu
      {name}
      items={() => [
        { label: t("profiles.edit_or_rename"), run: onedit },
        { label: t("word.delete"), run: ondelete, dangerous: true },
      ]}
    />
  </div>
  <p class="line wrap parts">
    {#each parts as part, index (index)}<span class="tag clip">{say(part)}</span>{/each}
  </p>
  {#each warnings as warning, index (index)}
    <p class="small warning"><TriangleAlert size={12} />{say(warning)}</p>
  {/each}
  {#if unlisted}<p class="small">{say(unlisted)}</p>{/if}
</li>

<style>
  p {
    margin-top: 2px;
  }
  .parts {
    gap: var(--s1);
    margin: 6px 0 var(--s1);
  }
  .tag {
    max-width: 100%;
  }
  .warning {
    display: flex;
    gap: var(--s1);
    color: var(--warn);
  }
  .warning > :global(svg) {
    margin-top: 3px;
  }
</style>
