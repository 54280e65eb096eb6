<script lang="ts">
  interface Props {
    on: boolean;
    label: string;
    disabled?: boolean;
    onchange: (on: boolean) => unknown;
  }

  const { on, label, disabled, onchange }: Props = $props();
</script>

<button
  type="button"
  role="switch"
  aria-checked={on}
  aria-label={label}
  {disabled}
  onclick={() => onchange(!on)}
></button>

<style>
  button {
    flex: none;
    width: 32px;
    height: 18px;
    padding: 2px;
    border-radius: 9px;
    background: var(--track);
  }
  button::before {
    content: "";
    display: block;
    width: 14px;
    height: 14px;
    border-radius: 50%;
    background: #fff;
  }
  [aria-checked="true"] {
    padding-left: 16px;
    background: var(--accent-fill);
  }
  @media (forced-colors: active) {
    button {
      background: ButtonText;
    }
    button::before {
      background: ButtonFace;
    }
    [aria-checked="true"] {
      background: Highlight;
    }
  }
</style>
