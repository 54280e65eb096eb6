// From an empty home to an answer, with the real Fermi where FERMI_RELEASE names it.
import assert from "node:assert/strict";
import { ANSWER, ANTHROPIC, interception, refusal, serveAnswers } from "../support/answers.ts";
import { until } from "../support/desktop.ts";
import { REAL_RELEASE } from "../support/fermi.ts";
import { KEY, ready } from "../support/home.ts";
import { serveRelease } from "../support/releases.ts";
import { scenario } from "../support/scenario.ts";

