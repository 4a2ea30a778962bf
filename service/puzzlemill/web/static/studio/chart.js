// A bar chart of a bank's difficulty. It is a table, so it reads as well as it looks.

import { h } from "../dom.js";
import { BANDS, number, titled } from "./wording.js";

/**
 * How many puzzles are in each band.
 * @param {Record<string, Record<string, number>>} bands By kind, then by band.
 * @param {string} [kind] By default all kinds.
 * @returns {Record<string, number>}
 */
export function totalsOf(bands, kind) {
  const counted = Object.entries(bands).filter(([each]) => !kind || each === kind);
  const totalOf = (band) => counted.reduce((sum, [, counts]) => sum + (counts[band] ?? 0), 0);
  return Object.fromEntries(BANDS.map((band) => [band, totalOf(band)]));
}

/**
 * @param {string} caption
 * @param {Record<string, number>} totals
 * @param {string} [chosen] The band that stands out.
 * @returns {HTMLElement}
 */
export function difficultyChart(caption, totals, chosen) {
  const most = Math.max(1, ...Object.values(totals));
  const rows = BANDS.map((band) => {
    const bar = h("span", { class: "bar", hidden: totals[band] === 0 });
    bar.style.setProperty("--share", totals[band] / most);
    return h(
      "tr",
      { "data-tone": band, class: chosen && band !== chosen ? "aside" : null },
      h("th", { scope: "row" }, titled(band)),
      h("td", {}, h("div", {}, bar, number(totals[band]))),
    );
  });
  return h("table", { class: "chart" }, h("caption", {}, caption), h("tbody", {}, rows));
}
