// The studio: where people make, watch and browse a bank.

import { alwaysSend, authorizeWith } from "../api.js";
import { h } from "../dom.js";
import { browseView } from "./browse.js";
import { jobsView } from "./jobs.js";
import { makeView } from "./make.js";
import { puzzleView } from "./puzzle.js";
import { route } from "./router.js";
import { setsView } from "./sets.js";
import { keyring } from "./token.js";

// The scripts have come, though the first view may yet wait long, as for a token.
document.querySelector(".loading").replaceWith(h("p", { class: "muted" }, "Loading…"));
authorizeWith(keyring);
// Errors, warnings and advice then call each option by its label on the page.
alwaysSend({ "Puzzlemill-Option-Names": "labels" });
route(
  { make: makeView, jobs: jobsView, browse: browseView, puzzle: puzzleView, sets: setsView },
  "make",
);
