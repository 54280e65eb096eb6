<script lang="ts">
  import type { Group } from "#/bindings";
  import Picker, { type Option } from "#/components/Picker.svelte";
  import { call } from "#/lib/api";
  import { app, type PageName } from "#/lib/app.svelte";
  import { derivedJob } from "#/lib/loading.svelte";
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

  // People who use the app in one language often know a setting by its name in the other.
  const words = derivedJob(() => call("search_words", {}));
  const wordsFor = (...starts: string[]): string =>
    (words.value ?? [])
      .flatMap(([key, both]) =>
        starts.some((start) => `${key}.`.startsWith(`${start}.`)) ? [key.split(".").at(-1), ...both] : [],
      )
      .join(" ");

  const pages: Option[] = $derived(
    NAVIGATION.flatMap((group) => group.pages).map(({ page }) => ({
      label: t(`page.${page}`),
      keywords: wordsFor(`page.${page}`),
      aside: t("frame.page"),
      choose: () => app.go(page),
    })),
  );
  const settings: Option[] = $derived(
    wording().settings.map(({ key, group, label, help }) => ({
      label: say(label),
      detail: say(help),
      keywords: `${key} ${wordsFor(`setting.${key}`, `value.${key}`)}`,
      aside: t(`page.${HOMES[group] ?? "general"}`),
      choose: () => app.go(HOMES[group] ?? "general", key),
    })),
  );
</script>

<Picker label={t("frame.search_all")} options={[...pages, ...settings]} {onclose} />
