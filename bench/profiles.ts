// The calls behind the Profiles page, timed inside the real window.
import type { Home } from "../tests/support/home.ts";
import { Window } from "../tests/support/window.ts";
import { median } from "./statistics.ts";

const ROUNDS = 5;
const PROJECTS = 50;

/** Keeps the present state and one that differs in every part, then applies the second and takes it back. */
const SCRIPT = `
  const call = async (name, fields) => {
    const reply = await driven.call({ call: name, ...fields });
    if (reply?.error) throw new Error(name + ": " + JSON.stringify(reply.error));
    return reply;
  };
  const agreeing = async (name, fields) => {
    const consent = { project: null, question: null, overwrite: false };
    const first = await call(name, { ...fields, consent });
    return first.status === "proposed" ? call(name, { ...fields, consent: { ...consent, question: first.question } }) : first;
  };
  const timed = async (work) => {
    const began = performance.now();
    return [await work(), performance.now() - began];
  };
  const { profile } = await call("profile_form", { id: null });
  const halved = (all) => all.map((item, index) => ({ ...item, on: item.on && index % 2 === 0 }));
  const other = { model: { name: "anthropic:claude-sonnet-4-6" }, level: "low", mode: "read_only", servers: halved(profile.servers), skills: halved(profile.skills) };
  const ids = [await call("save_profile", { profile: { ...profile, name: "Usual" } }), await call("save_profile", { profile: { ...other, name: "Cheap" } })];
  const to = (await call("projects")).filter((project) => !project.is_gone).slice(0, args[0]).map((project) => project.id);
  const [outcome, applying] = await timed(() => agreeing("apply_profile", { id: ids[1], to, shared: false }));
  const [, matching] = await timed(() => call("profile_matches"));
  await agreeing("undo", { id: outcome.entry });
  for (const id of ids) await call("delete_profile", { id });
  return [applying, matching]`;

export async function profiles(home: Home): Promise<Record<string, number>> {
  const window = await Window.open(home, { project: true });
  const rounds: [applying: number, matching: number][] = [];
  try {
    await window.run("driven.records = false");
    for (let round = 0; round < ROUNDS; round++) rounds.push(await window.run(SCRIPT, PROJECTS));
  } finally {
    await window.close();
  }
  return {
    [`Apply to up to ${PROJECTS} projects`]: median(rounds.map(([applying]) => applying)),
    "Match every project": median(rounds.map(([, matching]) => matching)),
  };
}
