import { fileURLToPath } from "node:url";
import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [svelte()],
  resolve: { alias: { "#": fileURLToPath(new URL("src", import.meta.url)) } },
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
