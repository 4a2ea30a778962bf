// Ordering a job exactly once.
//
// To the server, asking twice is the same as asking once, and an order with no seed joins an
// unfinished job of its design. So the page gives each such order a seed of its own. The seed is
// kept until the order is known to have arrived, so that a retry finds the job of the first try.

import { post } from "../api.js";
import { recall, remember } from "./tab.js";

const UNCONFIRMED = "unconfirmed order";

/** @returns {string} */
export function randomSeed() {
  return String(Math.floor(Math.random() * 1e12));
}

/**
 * @param {{seed?: unknown}} request
 * @returns {Promise<{id: number}>} The job.
 */
export async function orderJob(request) {
  const wanted = JSON.stringify(request);
  if (recall(UNCONFIRMED)?.wanted !== wanted) remember(UNCONFIRMED, { wanted, seed: randomSeed() });
  const job = await post("/jobs", { ...request, seed: request.seed ?? recall(UNCONFIRMED).seed });
  remember(UNCONFIRMED, null);
  return job;
}

/**
 * Once the user has seen an order's job, the same order is a new one and no retry.
 * @param {{seed: string}[]} jobs
 */
export function noteSeen(jobs) {
  if (jobs.some(({ seed }) => seed === recall(UNCONFIRMED)?.seed)) remember(UNCONFIRMED, null);
}
