<script lang="ts">
  import type { Group } from "#/bindings";
  import AreaProblems from "#/components/AreaProblems.svelte";
  import Page from "#/components/Page.svelte";
  import Section from "#/components/Section.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { live } from "#/lib/loading.svelte";
  import { say, showsDetails, t } from "#/lib/words.svelte";
  import SettingControl from "./SettingControl.svelte";
  import SettingRow from "./SettingRow.svelte";

  const GROUPS = ["appearance", "context", "sub_agents", "updates"] as const satisfies Group[];
  const view = live(() => call("general", {}));
  const rows = $derived(
    (view.value ?? []).filter((row) => row.has_effect || showsDetails() || row.key === app.spotlight),
  );
</script>

<Page {view}>
  <AreaProblems area="general" subjects={rows.map((row) => row.key)} />
  {#each GROUPS as group (group)}
    <Section title={t(`group.${group}`)}>
      <div class="card">
        {#each rows.filter((row) => row.group === group) as row (row.key)}
          {const cell = $derived(row.cells.find(({ layer }) => layer === app.layer))}
          {const placement = $derived(row.placements.find(({ layer }) => layer === app.layer))}
          {const isLocked = $derived(row.global_only && app.layer !== "global")}
          {#if cell && placement}
            <SettingRow
              key={row.key}
              label={say(row.label)}
              help={say(row.help)}
              area="general"
              isIdle={!row.has_effect}
              {placement}
              {isLocked}
            >
              <SettingControl {row} {cell} disabled={isLocked} />
            </SettingRow>
          {/if}
        {/each}
      </div>
    </Section>
  {/each}
</Page>
