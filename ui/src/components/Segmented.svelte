<script lang="ts" generics="T">
  interface Props {
    label: string;
    options: { value: T; label: string; disabled?: boolean }[];
    value: T | undefined;
    disabled?: boolean;
    onchange: (value: T) => unknown;
  }

  const { label, options, value, disabled, onchange }: Props = $props();
</script>

<div role="group" aria-label={label}>
  {#each options as option (option.value)}
    <button
      type="button"
      aria-pressed={option.value === value}
      disabled={disabled || option.disabled}
      onclick={() => onchange(option.value)}
    >
      {option.label}
    </button>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex: none;
    flex-wrap: wrap;
    width: fit-content;
    max-width: 100%;
    padding: 2px;
    border-radius: 7px;
    background: var(--sunken);
    box-shadow: inset 0 0 0 1px var(--line);
  }
  button {
    height: 24px;
    padding: 0 10px;
    border: 1px solid transparent;
    border-radius: 5px;
    color: var(--muted);
    font-weight: 500;
    white-space: nowrap;
  }
  button:hover:enabled {
    color: var(--text);
  }
  [aria-pressed="true"] {
    border-color: var(--edge);
    background: var(--raised);
    color: var(--text);
  }
</style>
