<!-- Draws Lucide's icons in place of its own component, whose reactive options cost time before the first paint. -->
<script lang="ts">
  interface Props {
    icon: { node: [tag: string, attributes: Record<string, string>][] };
    size: number;
    class?: string;
  }

  const { icon, size, class: classes }: Props = $props();

  function draw(svg: SVGElement): void {
    const shapes = icon.node.map(([tag, attributes]) => {
      const shape = document.createElementNS(svg.namespaceURI, tag);
      for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
      return shape;
    });
    svg.replaceChildren(...shapes);
  }
</script>

<svg viewBox="0 0 24 24" width={size} height={size} class={classes} aria-hidden="true" {@attach draw}></svg>

<style>
  svg {
    flex: none;
    fill: none;
    stroke: currentColor;
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
