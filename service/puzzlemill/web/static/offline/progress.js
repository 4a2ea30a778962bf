// A pupil's progress through a set, as one text that fits the room it is given. Its fields are
// parted by full stops, and use only characters that no learning system would alter:
//
//   format . set's identity . solved flags . place in hand . place . board . place . board …
//
// The flags always fit. The board in hand comes next, and then the others, the unsolved before the
// solved and the latest first, as far as they fit. A board is its game's saved list, deflated.

import { fromBase64, packed, toBase64, unpacked } from "./packing.js";

const FORMAT = "1";
const PROGRESS_KEY = /^puzzlemill\.play\./;

export class Progress {
  #identity;
  #total;
  #room;
  #onPacked;
  /** Packed boards by place, the latest last. */
  #boards = new Map();
  /** What each game has stored since the page opened, which no lack of room cuts short. */
  #stores = new Map();
  /** The boards that have changed and are not packed yet, as their games wrote them. */
  #waiting = new Map();
  #cutShort = new Set();

  /** @type {Set<number>} Places in the set, from 0. */
  solved = new Set();
  /** @type {number | null} */
  inHand = null;
  /** Whether what was stored is of another set, and so was put aside. */
  isOfChangedSet = false;
  /** Settles once every change so far is in `text`. */
  settled = Promise.resolve();

  /**
   * @param {{identity: string, puzzles: unknown[]}} set
   * @param {{stored: string, room: number}} keeper
   * @param {() => void} onPacked Called when a change to a board has reached `text`.
   */
  constructor({ identity, puzzles }, { stored, room }, onPacked) {
    this.#identity = identity;
    this.#total = puzzles.length;
    this.#room = room;
    this.#onPacked = onPacked;
    if (stored) this.isOfChangedSet = !this.#read(stored);
  }

  get text() {
    const rank = ([place]) => (place === this.inHand ? 0 : 1 + this.solved.has(place));
    const boards = [...this.#boards].reverse().sort((one, other) => rank(one) - rank(other));
    return boards.reduce((text, [place, board]) => {
      const longer = `${text}.${place}.${board}`;
      return longer.length <= this.#room ? longer : text;
    }, this.#heading(this.inHand ?? ""));
  }

  /** Whether the board in hand is so large that `text` holds only its first part. */
  get isCutShort() {
    return this.#cutShort.has(this.inHand);
  }

  /**
   * @param {number} place
   * @returns {Promise<import("../play/saved.js").Store>} For that puzzle's `Saved`.
   */
  async storeFor(place) {
    if (!this.#stores.has(place)) {
      const board = this.#boards.get(place);
      const resumed = board ? await unpacked(board).catch(() => null) : null;
      this.#stores.set(place, this.#newStore(place, resumed));
    }
    return this.#stores.get(place);
  }

  /** A game can do without its notes, so those last only while the page is open. */
  #newStore(place, board) {
    let notes = null;
    return {
      getItem: (key) => (PROGRESS_KEY.test(key) ? board : notes),
      setItem: (key, text) => {
        if (!PROGRESS_KEY.test(key)) notes = text;
        else if (text !== board) {
          board = text;
          this.#waiting.set(place, text);
          this.settled = this.settled.then(() => this.#packWaiting(place));
        }
      },
    };
  }

  async #packWaiting(place) {
    if (!this.#waiting.has(place)) return;
    const list = JSON.parse(this.#waiting.get(place));
    this.#waiting.delete(place);
    const room = this.#room - `${this.#heading(place)}.${place}.`.length;
    const { board, isWhole } = await packedWithin(room, list);
    this.#boards.delete(place);
    if (list.some(Boolean)) this.#boards.set(place, board);
    this.#cutShort[isWhole ? "delete" : "add"](place);
    this.#onPacked();
  }

  #heading(inHand) {
    return [FORMAT, this.#identity, this.#flags(), inHand].join(".");
  }

  #flags() {
    const flags = new Uint8Array(Math.ceil(this.#total / 8));
    for (const place of this.solved) flags[place >> 3] |= 1 << (place & 7);
    return toBase64(flags);
  }

  /** @returns {boolean} Whether the text is this set's. */
  #read(text) {
    const [format, identity, written, inHand, ...boards] = text.split(".");
    const areFlags = written?.match(/^[\w-]*$/)?.[0].length === this.#flags().length;
    if (format !== FORMAT || identity !== this.#identity || !areFlags) return false;
    const flags = fromBase64(written);
    for (let place = 0; place < this.#total; place++) {
      if (flags[place >> 3] & (1 << (place & 7))) this.solved.add(place);
    }
    this.inHand = inHand && Number(inHand) < this.#total ? Number(inHand) : null;
    for (let pair = Math.floor(boards.length / 2) - 1; pair >= 0; pair--) {
      this.#boards.set(Number(boards[2 * pair]), boards[2 * pair + 1]);
    }
    return true;
  }
}

/** A game's list, packed: all of it, or else as long a beginning as fits, found by bisection. */
async function packedWithin(room, list) {
  const beginning = (length) => packed(JSON.stringify(list.slice(0, length)));
  const whole = await beginning(list.length);
  if (whole.length <= room) return { board: whole, isWhole: true };
  let [fits, overflows] = [0, list.length];
  while (overflows - fits > 1) {
    const middle = (fits + overflows) >> 1;
    if ((await beginning(middle)).length <= room) fits = middle;
    else overflows = middle;
  }
  return { board: await beginning(fits), isWhole: false };
}
