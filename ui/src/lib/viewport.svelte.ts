import type { InView } from "#/bindings";

/** How much of a long list is wanted. A new search starts again from its first rows. */
export class Viewport {
  query = $state("");
  shown: number;

  constructor(readonly first = 16) {
    this.shown = $derived(this.query ? first - 1 : first);
  }

  get inView(): InView {
    return { search: this.query, count: this.shown };
  }
}
