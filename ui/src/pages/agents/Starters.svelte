<!-- Examples that fill the form of a new agent. -->
<script lang="ts">
  import type { AgentForm, AgentStarter } from "#/bindings";
  import Field from "#/components/Field.svelte";
  import { say, t } from "#/lib/words.svelte";

  let { form = $bindable(), starters }: { form: AgentForm; starters: AgentStarter[] } = $props();
  const chosen = $derived(starters.find(({ prompt }) => say(prompt) === form.prompt));
  const hasOwnPrompt = $derived(form.prompt.trim() !== "" && !chosen);

  /** A name or a purpose that the user typed stays. */
  function start({ agent, description, prompt }: AgentStarter): void {
    const own = (now: string, given?: string): string => (now === given ? "" : now);
    form.agent.name = own(form.agent.name, chosen?.agent.name) || agent.name;
    form.agent.description =
      own(form.agent.description, chosen && say(chosen.description)) || say(description);
    form.agent.tool_tier = agent.tool_tier;
    form.agent.tools = [...agent.tools];
    form.prompt = say(prompt);
  }
</script>

<Field label={t("agents.start_from")} group>
  <div class="columns">
    {#each starters as starter (starter.agent.name)}
      <button
        type="button"
        class="way"
        aria-pressed={starter === chosen}
        disabled={hasOwnPrompt}
        data-focus={hasOwnPrompt ? undefined : ""}
        onclick={() => start(starter)}
      >
        <strong>{say(starter.title)}</strong>
        <span class="small">{say(starter.description)}</span>
      </button>
    {/each}
  </div>
</Field>

<style>
  .way {
    padding: var(--s2) var(--s3);
  }
  .way[aria-pressed="true"] {
    border-color: var(--accent);
    box-shadow: inset 0 0 0 1px var(--accent);
  }
</style>
