<!-- Which of Fermi's tools and which MCP servers an agent gets. -->
<script lang="ts">
  import type { Agent, AgentChoices } from "#/bindings";
  import Check from "#/components/Check.svelte";
  import Field from "#/components/Field.svelte";
  import { say, showsDetails, t } from "#/lib/words.svelte";

  let { agent = $bindable(), choices }: { agent: Agent; choices: AgentChoices } = $props();
  const toggled = (names: string[], name: string, on: boolean): string[] =>
    on ? [...names, name] : names.filter((other) => other !== name);
  const serverNames = [...agent.mcp_servers];

  /** Taking one tool out of a pack leaves the pack's others, named one by one. */
  function setTool([pack, tools]: [string, string[]], tool: string, on: boolean): void {
    agent.tools = toggled(
      agent.tools.flatMap((name) => (name === pack ? tools : name)),
      tool,
      on,
    );
  }

  /** "Only some" starts from what the agent had until then. */
  function setTier(tier: string): void {
    const had = choices.tier_tools.find(([name]) => name === agent.tool_tier)?.[1];
    if (!tier && had && !agent.tools.length) agent.tools = [...had];
    agent.tool_tier = tier;
  }

  function setServers(choice: string): void {
    if (!choice && agent.mcp_tools === "all" && !agent.mcp_servers.length)
      agent.mcp_servers = [...choices.servers];
    agent.mcp_tools = choice;
  }

  function toolLabel(name: string): string {
    const tool = choices.tools.find(({ value }) => value === name);
    return tool && !showsDetails() ? say(tool.label) : name;
  }
</script>

<div class="stack loose">
  <div class="stack">
    <Field label={t("agents.tools")}>
      <select bind:value={() => agent.tool_tier, setTier}>
        {#each choices.tool_tiers as { value, label } (value)}<option {value}>{say(label)}</option>{/each}
      </select>
    </Field>
    {#if !agent.tool_tier}
      <div class="names">
        {#each choices.packs as pack (pack[0])}
          {#each pack[1] as tool (tool)}
            <Check
              label={toolLabel(tool)}
              bind:checked={
                () => agent.tools.includes(tool) || agent.tools.includes(pack[0]),
                (on) => setTool(pack, tool, on)
              }
            />
          {/each}
        {/each}
      </div>
    {/if}
  </div>
  <div class="stack">
    <Field label={t("page.mcp")}>
      <select bind:value={() => agent.mcp_tools, setServers}>
        {#each choices.mcp_tools as { value, label } (value)}<option {value}>{say(label)}</option>{/each}
      </select>
    </Field>
    {#if !agent.mcp_tools}
      <div class="names">
        {#each new Set([...serverNames, ...choices.servers]) as name (name)}
          <Check
            label={name}
            bind:checked={
              () => agent.mcp_servers.includes(name),
              (on) => (agent.mcp_servers = toggled(agent.mcp_servers, name, on))
            }
          />
        {:else}
          <p class="small">{t("mcp.empty")}</p>
        {/each}
      </div>
    {/if}
  </div>
</div>

<style>
  .names {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(260px, 1fr));
  }
</style>
