<script lang="ts">
  import AreaProblems from "#/components/AreaProblems.svelte";
  import Page from "#/components/Page.svelte";
  import Section from "#/components/Section.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { live } from "#/lib/loading.svelte";
  import { say, t } from "#/lib/words.svelte";
  import StartModel from "../models/StartModel.svelte";
  import ModeCards from "./ModeCards.svelte";
  import SettingControl from "./SettingControl.svelte";
  import SettingRow from "./SettingRow.svelte";

  const view = live(() => Promise.all([call("general", {}), call("models", { layer: app.layer })]));
  const [rows = [], models] = $derived(view.value ?? []);
  const groups = $derived([...new Set(rows.map((row) => row.group))].filter((group) => group !== "hidden"));
</script>

<Page {view}>
  <AreaProblems area="general" subjects={rows.map((row) => row.key)} />
  {#each groups as group (group)}
    <Section title={t(`group.${group}`)}>
      <div class="card">
        {#if group === "model" && models}
          <StartModel {models} />
        {:else}
          {#each rows.filter((row) => row.group === group) as row (row.key)}
            {const index = $derived(row.cells.findIndex((cell) => cell.layer === app.layer))}
            {const cell = $derived(row.cells[index])}
            {const isLocked = $derived(row.global_only && app.layer !== "global")}
            {#if cell}
              <SettingRow
                key={row.key}
                label={say(row.label)}
                help={say(row.help)}
                area="general"
                source={cell.inherits_from ?? "default"}
                isSet={cell.state !== "absent"}
                overriddenBy={row.cells.slice(index + 1).findLast((above) => above.state === "used")?.layer}
                isBroad={group === "safety"}
                {isLocked}
              >
                {#if group === "safety"}<ModeCards {row} {cell} />{:else}<SettingControl
                    {row}
                    {cell}
                    disabled={isLocked}
                  />{/if}
              </SettingRow>
            {/if}
          {/each}
        {/if}
      </div>
    </Section>
  {/each}
</Page>
