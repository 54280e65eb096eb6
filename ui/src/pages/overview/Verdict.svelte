<!-- How far it is known that Fermi works here, and what it starts with. -->
<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import CircleDashed from "@lucide/svelte/icons/circle-dashed";
  import Clock from "@lucide/svelte/icons/clock";
  import Download from "@lucide/svelte/icons/download";
  import type { Stage } from "#/bindings";
  import { app } from "#/lib/app.svelte";
  import { say, sourceName, t } from "#/lib/words.svelte";
  import ModelPicker from "../models/ModelPicker.svelte";
  import NextStep from "./NextStep.svelte";

  const { frame } = $derived(app);
  const { model } = $derived(frame.in_use);
  const { stage, headline, detail } = $derived(frame.verdict);
  const LOOKS: Record<Stage, [string, typeof Clock]> = {
    checking: ["muted", Clock],
    needs_setup: ["bad", CircleAlert],
    will_not_start: ["bad", CircleAlert],
    not_installed: ["muted", Download],
    key_rejected: ["bad", CircleAlert],
    untested: ["muted", CircleDashed],
    failed: ["bad", CircleAlert],
    answered: ["good", CircleCheck],
  };
  const [tone, Icon] = $derived(LOOKS[stage]);
</script>

<section class="card" aria-labelledby="verdict">
  <div class="top">
    <span class="icon {tone}"><Icon size={22} /></span>
    <div class="grow stack">
      <div>
        <h2 id="verdict">{say(headline)}</h2>
        <p class="muted">{say(detail)}</p>
        {#if frame.shell === "silent"}<p class="small">{t("overview.shell_silent")}</p>{/if}
      </div>
      <NextStep />
    </div>
  </div>
  {#if frame.startup === "ready" && model}
    <dl class="columns">
      <div>
        <dt class="small">{t("setting.default_model")}</dt>
        <dd>
          <ModelPicker
            key="default_model"
            layer={frame.model_layer}
            name={model.name}
            shown={model.label}
            label={t("setting.default_model")}
            plain
          />
        </dd>
        <dd class="small">{sourceName(frame.in_use.model_source)}</dd>
      </div>
      <div>
        <dt class="small">{t("setting.thinking_level")}</dt>
        <dd>
          <button type="button" class="link" onclick={() => app.go("models", "thinking_level")}>
            {say(frame.level)}
          </button>
        </dd>
        <dd class="small">{sourceName(frame.in_use.level_source)}</dd>
      </div>
      <div>
        <dt class="small">{t("setting.permission_mode")}</dt>
        <dd>
          <button
            type="button"
            class={["link mode", { bad: frame.is_yolo }]}
            onclick={() => app.go("permissions", "permission_mode")}
          >
            {say(frame.mode)}
          </button>
        </dd>
        <dd class="small">{sourceName(frame.mode_layer ?? "default")}</dd>
      </div>
    </dl>
  {/if}
</section>

<style>
  .top {
    display: flex;
    gap: var(--s3);
    padding: var(--s4);
  }
  .icon {
    display: flex;
    margin-top: 1px;
  }
  h2 {
    font-size: 16px;
  }
  dl {
    gap: 0;
  }
  dl > div {
    padding: var(--s3) var(--s4);
  }
  dl > div + div {
    border-left: 1px solid var(--line);
  }
  .bad {
    color: var(--bad);
  }
</style>
