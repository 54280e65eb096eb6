<script lang="ts">
  import type { Group } from "#/bindings";
  import Picker, { type Option } from "#/components/Picker.svelte";
  import { app, type PageName } from "#/lib/app.svelte";
  import { say, t, wording } from "#/lib/words.svelte";
  import { NAVIGATION } from "./navigation";

  const { onclose }: { onclose: () => void } = $props();
  const HOMES: Partial<Record<Group, PageName>> = {
    safety: "permissions",
    model: "models",
    tiers: "models",
    pins: "models",
    servers: "mcp",
    skills: "skills",
  };

  const pages: Option[] = NAVIGATION.flatMap((group) => group.pages).map(({ page }) => ({
    label: t(`page.${page}`),
    keywords: `${page} ${t(`page.${page}.purpose`)} ${t(`page.${page}.keywords`)}`,
    aside: t("frame.page"),
    choose: () => app.go(page),
  }));
  const settings: Option[] = wording().settings.map(({ key, group, label, help }) => ({
    label: say(label),
    detail: say(help),
    keywords: `${key} ${Object.entries(wording().messages)
      .flatMap(([name, words]) => (name.startsWith(`value.${key}.`) ? [name, words] : []))
      .join(" ")}`,
    aside: t(`page.${HOMES[group] ?? "general"}`),
    choose: () => app.go(HOMES[group] ?? "general", key),
  }));
</script>

<Picker label={t("frame.search_all")} options={[...pages, ...settings]} {onclose} />
