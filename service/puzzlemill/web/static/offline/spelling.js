// How a player's guess becomes the cells of a grid, exactly as in words/spelling.py.

const SILENT = /['’‘ʼ`´＇ـ\p{Default_Ignorable_Code_Point}]/gu;
// A script's own mark fills a cell even with no letter before it. A stray accent fills none.
const CELL_START = /[\p{L}\p{N}]|(?![\p{Script=Inherited}\p{Script=Common}])\p{M}/u;
// A few letters, such as Malayalam's dot reph, would join even a space or a sign that follows.
const JOINED_SIGN = /(?<=^\p{L})[^\p{L}\p{M}\p{N}\p{Emoji_Modifier}].*/su;

const graphemes = new Intl.Segmenter();

/**
 * One upper-case, user-perceived character for each cell. Punctuation fills none.
 * @param {string} text
 * @param {boolean} isTurkish Whether the capital of i is İ.
 * @returns {string[]}
 */
export function cellsOf(text, isTurkish) {
  const plain = text.replace(SILENT, "").normalize("NFKC").replaceAll("ẞ", "ß");
  const capitals = (isTurkish ? plain.replaceAll("i", "İ") : plain).toUpperCase().normalize("NFC");
  const cells = [];
  let isInCell = false;
  for (const { segment } of graphemes.segment(capitals)) {
    // Unicode leaves some vowel and tone signs, such as Burmese ones, outside their letter.
    if (isInCell && /^\p{M}/u.test(segment)) {
      cells.push(cells.pop() + segment);
      continue;
    }
    const start = segment.search(CELL_START);
    isInCell = start >= 0;
    if (isInCell) cells.push(segment.slice(start).replace(JOINED_SIGN, ""));
  }
  return cells;
}
