<script lang="ts">
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import type { ProfileCard, ProfileMatch, ProfileMatches } from "#/bindings";
  import Menu, { type MenuItem } from "#/components/Menu.svelte";
  import { reporting } from "#/lib/changes.svelte";
  import { say, t } from "#/lib/words.svelte";
  import { applyProfile } from "./applying";

  interface Props {
    profile: ProfileCard;
    matches: ProfileMatches | null | undefined;
    onchoose: () => void;
    onedit: () => unknown;
    ondelete: () => unknown;
  }

  const { profile, matches, onchoose, onedit, ondelete }: Props = $props();
  const { id, name, parts, warnings, unlisted } = $derived(profile);
  const isThis = (match: ProfileMatch): boolean => match.id === id && !match.without;
  const isUsual = $derived(matches?.usual.some(isThis));
  const uses = $derived(matches?.projects.filter(([, own]) => own.some(isThis)).length);
  const places: MenuItem[] = $derived([
    { label: t("profiles.apply_all"), run: () => reporting(applyProfile(id, null)) },
    { label: t("profiles.apply_some"), run: onchoose },
  ]);
</script>

<li class="cell" data-name={name}>
  <div class="line">
    <div class="grow">
      <div class="line">
        <strong class="clip" title={name}>{name}</strong>
        {#if isUsual}<span class="tag good">{t("profiles.is_usual")}</span>{:else if uses}<span
            class="tag good"
          >
            {t("profiles.used_in", { count: uses })}
          </span>{/if}
      </div>
      <p class="small">
        {#each parts as part, index (index)}<span class="part">
            {say(part)}{index < parts.length - 1 ? " ·" : ""}
          </span>{/each}
      </p>
    </div>
    <Menu {name} caption={t("profiles.apply")} items={() => places} />
    <Menu
      {name}
      items={() => [
        { label: t("profiles.edit_or_rename"), run: onedit },
        { label: t("word.delete"), run: ondelete, dangerous: true },
      ]}
    />
  </div>
  {#each warnings as warning, index (index)}
    <p class="small warning"><TriangleAlert size={12} />{say(warning)}</p>
  {/each}
  {#if unlisted}<p class="small">{say(unlisted)}</p>{/if}
</li>

<style>
  p {
    margin-top: 2px;
  }
  li {
    padding-right: var(--s2);
  }
  .part {
    display: inline-block;
    margin-right: var(--s1);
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
