// Projects that are not open are not watched, so a view of them asks again for as long as it shows.
import { type Job, live } from "#/lib/loading.svelte";

const PAUSE_MS = 2000;

export function polled<T>(work: () => Promise<T>): Job<T> {
  let round = $state(0);
  let last: { json: string; value: T } | undefined;
  const job = live(async () => {
    void round;
    const value = await work();
    const json = JSON.stringify(value);
    // The same answer again must not redraw anything.
    if (json !== last?.json) last = { json, value };
    return last.value;
  });
  $effect(() => {
    const timer = setInterval(() => {
      if (!job.running && !document.hidden) round += 1;
    }, PAUSE_MS);
    return () => clearInterval(timer);
  });
  return job;
}
