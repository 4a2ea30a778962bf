// A parameter that is a grid: rows of text, typed or read from a file, or for a mask a picture.

import { fill, h } from "../dom.js";
import { clearErrors, field, fileButton, showError } from "./fields.js";
import { pictureIn, textIn } from "./files.js";

/** On the longer side. A larger picture would otherwise give a cell for every pixel. */
const USUAL_PICTURE_CELLS = 40;

/**
 * @param {string} name
 * @param {import("./offers.js").Entry} entry
 * @param {import("./draft.js").Draft} draft
 * @returns {import("./parameters.js").Parameter}
 */
export function gridParameter(name, { label, hint, control }, draft) {
  const takesPicture = control === "grid or picture";
  const pictureKey = `${name} picture`;
  const attributes = { class: "rows", rows: 2, wrap: "off", spellcheck: "false" };
  const box = draft.bind(name, h("textarea", attributes));
  const sort = takesPicture ? "a picture or a text file" : "a text file";
  let reading = null;
  const chooser = fileButton(`Read the ${name} from ${sort}`, (file) => (reading = read(file)));
  const shown = h("div", { class: "row chosen-picture" });
  const element = field({ name, label, hint, wide: true }, box, shown, chooser);

  /** @param {File} file */
  async function read(file) {
    const picture = takesPicture ? await pictureIn(file) : null;
    const text = picture ? "" : await textIn(file);
    if (text === null) {
      const wanted = `${takesPicture ? "a PNG or JPEG picture, or " : ""}a UTF-8 text file`;
      const message = `${file.name} cannot be read. Choose ${wanted}.`;
      showError(element, { field: name, message }).focus();
      return;
    }
    clearErrors(element);
    box.value = text;
    draft.set(name, box.value);
    keep(picture);
  }

  /** @param {import("./files.js").Picture | null} picture */
  function keep(picture) {
    draft.set(pictureKey, picture);
    show();
  }

  function drop() {
    clearErrors(element);
    keep(null);
    box.focus();
  }

  function show() {
    const picture = draft.get(pictureKey);
    box.hidden = Boolean(picture);
    fill(
      shown,
      picture && [
        h("img", { src: picture.url, alt: "" }),
        h("bdi", {}, picture.name),
        h("button", { type: "button", class: "quiet", onclick: drop }, "Remove the picture"),
      ],
    );
  }

  /** @param {{rows?: unknown, cols?: unknown}} values */
  function complete(values) {
    const { width = 0, height = 0 } = draft.get(pictureKey) ?? {};
    const scale = USUAL_PICTURE_CELLS / Math.max(width, height);
    if (scale < 1 && values.rows === undefined && values.cols === undefined) {
      values.rows = Math.max(1, Math.round(height * scale));
    }
  }

  // The line break tells the server that this is the content, and no file's name.
  const typed = () => (box.value.trim() ? `${box.value}\n` : undefined);
  const value = () => draft.get(pictureKey)?.url ?? typed();
  show();
  return { name, element, value, complete, ready: () => reading };
}
