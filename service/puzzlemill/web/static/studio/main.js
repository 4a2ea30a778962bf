// The studio: where people make, watch and browse a bank.

import { alwaysSend, authorizeWith } from "../api.js";
import { browseView } from "./browse.js";
import { jobsView } from "./jobs.js";
import { makeView } from "./make.js";
import { puzzleView } from "./puzzle.js";
import { route } from "./router.js";
import { setsView } from "./sets.js";
import { keyring } from "./token.js";

authorizeWith(keyring);
// Errors, warnings and advice then call each option by its label on the page.
alwaysSend({ "Puzzlemill-Option-Names": "labels" });
route(
  { make: makeView, jobs: jobsView, browse: browseView, puzzle: puzzleView, sets: setsView },
  "make",
);
