import * as svelte from "prettier-plugin-svelte";

export default { printWidth: 110, plugins: [svelte] };
