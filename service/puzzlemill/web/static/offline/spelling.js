// How a player's guess becomes the cells of a grid, exactly as in words/spelling.py.

const SILENT = /['’‘ʼ`´＇ـ\p{Default_Ignorable_Code_Point}]/gu;
// A script's own mark fills a cell even with no letter before it. A stray accent fills none.
const CELL_START = /[\p{L}\p{N}]|(?![\p{Script=Inherited}\p{Script=Common}])\p{M}/u;
const LETTER_BEFORE_SIGN = /^\p{L}(?![\p{L}\p{M}\p{N}])/u;

const graphemes = new Intl.Segmenter();

/**
 * One upper-case, user-perceived character for each cell. Punctuation fills none.
 * @param {string} text
 * @param {boolean} isTurkish Whether the capital of i is İ.
 * @returns {string[]}
 */
export function cellsOf(text, isTurkish) {
  const plain = text.replace(SILENT, "").normalize("NFKC").replaceAll("ẞ", "ß");
  const cells = [];
  let rest = (isTurkish ? plain.replaceAll("i", "İ") : plain).toUpperCase().normalize("NFC");
  for (let start; (start = rest.search(CELL_START)) >= 0; ) {
    const cell = firstCell(rest.slice(start));
    cells.push(cell);
    rest = rest.slice(start + cell.length);
  }
  return cells;
}

function firstCell(text) {
  const letter = text.match(LETTER_BEFORE_SIGN)?.[0];
  // A few letters, such as Malayalam's dot reph, would join even a space or a sign that follows.
  if (letter && firstGrapheme(`${letter} `) !== letter) return letter;
  let cell = firstGrapheme(text);
  // Unicode leaves some vowel and tone signs, such as Burmese ones, outside their letter.
  while (/^\p{M}/u.test(text.slice(cell.length))) cell += firstGrapheme(text.slice(cell.length));
  return cell;
}

const firstGrapheme = (text) => graphemes.segment(text).containing(0).segment;
