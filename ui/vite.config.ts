import { fileURLToPath } from "node:url";
import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vite";

const source = (path: string): string => fileURLToPath(new URL(`src${path}`, import.meta.url));

export default defineConfig({
  plugins: [svelte()],
  // The second is how each of Lucide's icons names the component that draws it.
  resolve: { alias: { "#": source(""), "../Icon.svelte": source("/components/Icon.svelte") } },
  logLevel: "warn",
  build: {
    target: ["safari16", "chrome110"],
    modulePreload: false,
    cssCodeSplit: false,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 600,
    // Each file is a round trip before the first paint, so all that the frame needs is in one.
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: "frame", tags: ["$initial"] }] } } },
  },
});
