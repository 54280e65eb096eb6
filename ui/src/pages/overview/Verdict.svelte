<!-- In a sentence, what Fermi will start with here, or why it will not start. -->
<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import Clock from "@lucide/svelte/icons/clock";
  import { app } from "#/lib/app.svelte";
  import { say, sourceName, t } from "#/lib/words.svelte";
  import ModelPicker from "../models/ModelPicker.svelte";

  const { frame } = $derived(app);
  const { model } = $derived(frame.in_use);
  const tone = $derived(frame.startup === "ready" ? "good" : frame.startup === "checking" ? "muted" : "bad");
  const Icon = $derived({ good: CircleCheck, muted: Clock, bad: CircleAlert }[tone]);
  const sentence = $derived.by(() => {
    const obstacle = frame.problems.find((problem) => problem.stops_fermi);
    if (frame.startup === "crash" && obstacle) return say(obstacle.message);
    if (frame.startup !== "ready" || !model) return t(`overview.${frame.startup}_why`);
    const facts = {
      model: model.label,
      provider: frame.provider ?? model.provider,
      project: frame.project?.name,
    };
    return t(frame.project ? "overview.ready_in_project" : "overview.ready_why", facts);
  });
</script>

<section class="card" aria-labelledby="verdict">
  <div class="top">
    <span class="icon {tone}"><Icon size={22} /></span>
    <div class="grow">
      <h2 id="verdict">{t(`overview.${frame.startup}`)}</h2>
      <p class="muted">{sentence}</p>
      {#if frame.shell === "silent"}<p class="small">{t("overview.shell_silent")}</p>{/if}
    </div>
  </div>
  {#if frame.startup === "ready" && model}
    <dl class="columns">
      <div>
        <dt class="small">{t("setting.default_model")}</dt>
        <dd>
          <ModelPicker
            key="default_model"
            layer={app.personalLayer}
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
            onclick={() => app.go("general", "permission_mode")}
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
