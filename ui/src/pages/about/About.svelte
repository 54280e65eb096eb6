<script lang="ts">
  import type { Language, Theme } from "#/bindings";
  import Page from "#/components/Page.svelte";
  import Section from "#/components/Section.svelte";
  import Segmented from "#/components/Segmented.svelte";
  import { reporting } from "#/lib/changes.svelte";
  import { setAppearance, t, wording } from "#/lib/words.svelte";
  import InstalledFermi from "./InstalledFermi.svelte";

  const system = $derived({ value: null, label: t("about.system") });
  const languages: { value: Language | null; label: string }[] = $derived([
    system,
    { value: "en", label: "English" },
    { value: "zh-CN", label: "简体中文" },
  ]);
  const themes: { value: Theme | null; label: string }[] = $derived([
    system,
    { value: "light", label: t("value.theme_mode.light") },
    { value: "dark", label: t("value.theme_mode.dark") },
  ]);
</script>

<Page>
  <InstalledFermi />
  <Section title={t("about.this_app")}>
    <div class="card">
      <div class="cell">
        <strong>Fermi Settings {wording().version}</strong>
        <p class="small">{t("about.made_for", { modelled: wording().modelled_version })}</p>
      </div>
      <div class="row">
        <strong class="grow">{t("about.language")}</strong>
        <Segmented
          label={t("about.language")}
          options={languages}
          value={wording().appearance.language}
          onchange={(language) => reporting(setAppearance({ language }))}
        />
      </div>
      <div class="row">
        <strong class="grow">{t("about.theme")}</strong>
        <Segmented
          label={t("about.theme")}
          options={themes}
          value={wording().appearance.theme}
          onchange={(theme) => reporting(setAppearance({ theme }))}
        />
      </div>
    </div>
  </Section>
</Page>
