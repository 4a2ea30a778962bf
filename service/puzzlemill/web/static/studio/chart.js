// A bar chart of a bank's difficulty. It is a table, so it reads as well as it looks.

import { h } from "../dom.js";
import { BANDS, number, titled } from "./wording.js";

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
