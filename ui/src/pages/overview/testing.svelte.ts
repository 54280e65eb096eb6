import type { TestResult } from "#/bindings";
import { call } from "#/lib/api";
import { app } from "#/lib/app.svelte";
import { type Job, lastingJob } from "#/lib/loading.svelte";

/** The test of one model. It runs on while the user is on other pages. */
export const testOf = (model: string | undefined): Job<TestResult> => lastingJob("send_test_message", model);

export async function sendTest(model: string | undefined): Promise<void> {
  await testOf(model).run(async (control) => {
    const result = await call("send_test_message", { model: model ?? null }, control);
    await app.refresh();
    return result;
  });
}
