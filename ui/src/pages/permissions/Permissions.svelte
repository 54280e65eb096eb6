<script lang="ts">
  import Ban from "@lucide/svelte/icons/ban";
  import Check from "@lucide/svelte/icons/check";
  import type { RuleForm, RuleRef, RuleView } from "#/bindings";
  import AddButton from "#/components/AddButton.svelte";
  import AreaProblems from "#/components/AreaProblems.svelte";
  import Empty from "#/components/Empty.svelte";
  import Menu, { type MenuItem } from "#/components/Menu.svelte";
  import More from "#/components/More.svelte";
  import Page from "#/components/Page.svelte";
  import Problems from "#/components/Problems.svelte";
  import SearchField from "#/components/SearchField.svelte";
  import Section from "#/components/Section.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { save } from "#/lib/changes.svelte";
  import { moves } from "#/lib/folders";
  import { live } from "#/lib/loading.svelte";
  import { Viewport } from "#/lib/viewport.svelte";
  import { say, t } from "#/lib/words.svelte";
  import Mode from "./Mode.svelte";
  import RuleDialog from "./RuleDialog.svelte";
  import RuleSetRow from "./RuleSetRow.svelte";

  const viewport = new Viewport(20);
  const view = live(() =>
    Promise.all([
      call("rules", { view: viewport.inView }),
      call("general", {}),
      call("rule_sets", { layer: app.layer }),
    ]),
  );
  const [own, settings = [], sets = []] = $derived(view.value ?? []);
  const { rules, matching, total, first_ids } = $derived(
    own ?? { rules: [], matching: 0, total: 0, first_ids: [] },
  );
  const mode = $derived(settings.find(({ group }) => group === "safety"));
  let open = $state.raw<{ was?: RuleRef; form?: RuleForm }>();

  const coverBackground = ({ id, layer, rule }: RuleView): unknown =>
    save({ of: "rule", do: "save", was: { id, layer, rule }, now: rule });

  function itemActions({ id, layer, rule }: RuleView): MenuItem[] {
    const was = { id, layer, rule };
    return [
      { label: t("word.edit"), run: async () => (open = { was, form: await call("rule_form", { rule }) }) },
      ...moves(layer, (to) => save({ of: "rule", do: "move", was, to })),
      { label: t("permissions.revoke"), dangerous: true, run: () => save({ of: "rule", do: "revoke", was }) },
    ];
  }
</script>

{#snippet add()}<AddButton label={t("permissions.new")} onclick={() => (open = {})} />{/snippet}

<Page {view} actions={add}>
  {#if mode}<Mode row={mode} />{/if}
  <AreaProblems area="permissions" subjects={["permission_mode", ...first_ids]} />
  <Section title={t("ruleset.title")} hint={t("ruleset.hint")}>
    <ul class="card">
      {#each sets as view (view.set)}<RuleSetRow {view} />{/each}
    </ul>
  </Section>
  <Section title={t("permissions.own")} hint={t("permissions.own_hint")}>
    {#if total > 5}<SearchField
        bind:query={viewport.query}
        label={t("permissions.search", { count: total })}
      />{/if}
    {#if rules.length}
      <ul class="card" aria-busy={view.running}>
        {#each rules as found, index (`${index}/${found.layer}/${found.id}`)}
          {const sentence = $derived(say(found.sentence))}
          {const denies = $derived(found.rule.action === "deny")}
          <li class="cell" data-name={found.rule.pattern || found.rule.path || found.rule.tool}>
            <div class="line">
              {#if denies}<Ban size={15} class="bad" />{:else}<Check size={15} class="good" />{/if}
              <p class={["grow", { muted: found.idle }]}>
                {sentence}<span class="muted">{say(found.scope)}</span>
              </p>
              <Menu name={sentence} items={() => itemActions(found)} />
            </div>
            {#if app.problemsOf("permissions", found.id).length}
              <Problems area="permissions" subject={found.id} />
            {:else if found.idle}
              <p class="small idle">{say(found.idle)}</p>
            {:else}
              {#if found.reach}<p class="small idle">{say(found.reach)}</p>{/if}
              {#if found.misses_background}
                <p class="small idle">
                  {t("permissions.misses_background")}
                  <button type="button" class="link" onclick={() => coverBackground(found)}>
                    {t("permissions.cover_background")}
                  </button>
                </p>
              {/if}
            {/if}
          </li>
        {/each}
      </ul>
      <More bind:shown={viewport.shown} total={matching} eager={!view.running} />
    {:else if total}
      <Empty title={t("word.no_matches")} />
    {:else}
      <div class="card"><p class="cell muted">{t("permissions.empty_hint")}</p></div>
    {/if}
  </Section>
</Page>

{#if open && own}<RuleDialog
    was={open.was}
    form={open.form ?? own.blank}
    onclose={() => (open = undefined)}
  />{/if}

<style>
  li {
    padding: 6px var(--s2) 6px var(--s4);
  }
  .idle {
    padding-left: 23px;
  }
</style>
