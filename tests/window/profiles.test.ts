// Profiles: made from the present state, applied, matched, deleted and brought back.
import assert from "node:assert/strict";
import { SETTINGS } from "../support/home.ts";
import { typicalHome } from "../support/homes.ts";
import { scenario } from "../support/scenario.ts";

const [OPEN, OTHER] = ["shop-api", "billing-deploy-0"];
const row = (project: string): string => `[data-project="${project}"]`;

scenario(
  "a profile is made, applied to several projects, and shown wherever they are listed",
  { home: typicalHome, project: true, size: [800, 560] },
  async ({ window, home }) => {
    const [global, shared] = [home.read(SETTINGS), home.read("project/.fermi/settings.json")];
    await window.go("profiles");
    await window.click("Keep my present setup");
    await window.click("Save");
    await window.sees("Everyday", row(OPEN));
    await window.sees("No profile matches", row(OTHER));

    await window.click("New profile");
    await window.type("Name", "everyday");
    await window.select("Model", "Claude Sonnet 4.6");
    await window.select("Thinking", "Low");
    await window.click("Off", '[data-name="browser"]');
    await window.click("Save");
    await window.sees("There is already one called everyday");
    await window.type("Name", "Cheap");
    await window.click("Save");

    await window.click("Apply Cheap");
    await window.click("Choose projects…");
    await window.click(`Select ${OTHER}`);
    await window.click("Apply to 2 projects");
    await window.saved("Applied “Cheap” to 2 projects");
    await window.sees("Cheap", row(OPEN));
    await window.sees("Used in 1 project", '[data-name="Cheap"]');
    await window.sees("Cheap, without postgres, migrate", row(OTHER));
    assert.equal(home.json("private/.fermi/settings.json").default_model, "anthropic:claude-sonnet-4-6");
    assert.deepEqual(Object.keys(home.inspect().effective.mcp_servers), ["postgres"]);
    assert.deepEqual([home.read(SETTINGS), home.read("project/.fermi/settings.json")], [global, shared]);

    await window.go("overview");
    await window.sees("Cheap", "[data-profile-here]");
    await window.undo();
    await window.sees("Everyday", "[data-profile-here]");
    await window.go("compare");
    await window.click("Across projects");
    await window.sees("Everyday", `[data-name="${OPEN}"]`);
  },
);

scenario(
  "a freer profile asks first, and a deleted one comes back",
  { home: typicalHome },
  async ({ window, home }) => {
    await window.go("profiles");
    await window.click("Keep my present setup");
    await window.select("Permissions", "Don’t ask (yolo)");
    await window.click("Save");
    await window.click("Apply Everyday");
    await window.click("Apply to All projects");
    await window.confirm("yolo");
    await window.sees("Everyday", row(""));
    assert.equal(home.json(SETTINGS).permission_mode, "yolo");
    await window.click("Apply Everyday");
    await window.click("Apply to All projects");
    await window.sees(/Nothing was changed[^]*shop-api/, ".toast");

    await window.menu("Everyday", "Edit or rename");
    await window.type("Name", "Bold");
    await window.click("Save");
    await window.menu("Bold", "Delete");
    await window.sees("No profiles yet");
    await window.restart();
    await window.go("profiles");
    await window.click("Restore");
    await window.sees("Bold", row(""));
  },
);
