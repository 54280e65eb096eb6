<script lang="ts">
  import BookOpen from "@lucide/svelte/icons/book-open";
  import Bug from "@lucide/svelte/icons/bug";
  import Clock from "@lucide/svelte/icons/clock";
  import Folder from "@lucide/svelte/icons/folder";
  import Gauge from "@lucide/svelte/icons/gauge";
  import GitBranch from "@lucide/svelte/icons/git-branch";
  import Globe from "@lucide/svelte/icons/globe";
  import ListOrdered from "@lucide/svelte/icons/list-ordered";
  import Pointer from "@lucide/svelte/icons/mouse-pointer-click";
  import Notebook from "@lucide/svelte/icons/notebook-pen";
  import Plug from "@lucide/svelte/icons/plug";
  import Search from "@lucide/svelte/icons/search";
  import type { ServerCard } from "#/bindings";
  import Tiles from "#/components/Tiles.svelte";
  import { say, t } from "#/lib/words.svelte";

  const { cards, onchoose }: { cards: ServerCard[]; onchoose: (card: ServerCard) => void } = $props();
  const ICONS: Record<string, typeof Plug> = {
    playwright: Pointer,
    context7: BookOpen,
    files: Folder,
    fetch: Globe,
    "brave-search": Search,
    notebook: Notebook,
    git: GitBranch,
    "chrome-devtools": Gauge,
    sentry: Bug,
    thinking: ListOrdered,
    time: Clock,
  };
</script>

<Tiles
  items={cards}
  tile={(card) => ({
    title: say(card.title),
    summary: say(card.summary),
    icon: ICONS[card.candidate.name] ?? Plug,
    tag: card.is_added ? t("gallery.added") : undefined,
  })}
  {onchoose}
/>
