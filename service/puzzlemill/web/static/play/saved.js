// A player's progress, kept in the browser under the puzzle's id. Where the browser keeps nothing,
// as some private windows do, the game goes on without.
//
// Every tab of a puzzle plays the same game. A tab that slept, or lay in the back-forward cache,
// was sent no `storage` event, so each also looks for news before anything that the player does.

const WAKINGS = ["storage", "pageshow", "focus", "visibilitychange"];
const ACTS = ["keydown", "beforeinput", "paste", "pointerdown", "click"];

/** @typedef {Pick<Storage, "getItem" | "setItem">} Store */

export class Saved {
  #keys;
  #storage;
  #isKept = null;
  /** The stored progress and notes, as text, when this tab last read or wrote them. */
  #seen;
  #news = new EventTarget();
  #isWatched = false;

  /**
   * @param {string} id
   * @param {Store} [storage] By default `localStorage`. It is given the progress under
   *   `puzzlemill.play.ID`, and notes under `puzzlemill.notes.ID`, which a small store may drop.
   */
  constructor(id, storage) {
    this.#keys = [`puzzlemill.play.${id}`, `puzzlemill.notes.${id}`];
    // Where storage is blocked, even naming `localStorage` throws.
    this.#storage = () => storage ?? localStorage;
    this.#seen = this.#stored();
  }

  /** Whether the last write was kept or, before any, whether one would be. */
  get isKept() {
    if (this.#isKept === null) this.#store([this.#stored()[0] ?? "[]"]);
    return this.#isKept;
  }

  /** @returns {string[]} Each game's progress is a list of strings. */
  read() {
    const progress = parsed(this.#stored()[0]);
    return Array.isArray(progress) ? progress.map(String) : [];
  }

  /** @returns {any} What a game keeps beside its progress and can do without, or null. */
  readNotes() {
    return parsed(this.#stored()[1]);
  }

  /**
   * If another tab has written meanwhile, its work stands, and the listeners are told instead.
   * @param {string[]} progress
   * @param {object} [notes]
   */
  write(progress, notes) {
    if (this.#isWatched && this.#catchUp()) return;
    this.#store((notes ? [progress, notes] : [progress]).map((each) => JSON.stringify(each)));
    this.#seen = this.#stored();
  }

  /**
   * Be told when another tab has written, always before the player's next key or tap is handled.
   * @param {(progress: string[]) => void} listener It shows that progress, and need not write it.
   * @param {AbortSignal} [signal] Ends the listening.
   */
  onChange(listener, signal) {
    this.#isWatched = true;
    this.#news.addEventListener("change", () => listener(this.read()), { signal });
    for (const type of [...WAKINGS, ...ACTS]) {
      addEventListener(type, () => this.#catchUp(), { capture: true, signal });
    }
  }

  /** @returns {boolean} Whether there was news. A store that has been emptied has none. */
  #catchUp() {
    const [seen, stored] = [this.#seen, this.#stored()];
    const isNews = stored.some((text, place) => text && text !== (seen[place] ?? "[]"));
    this.#seen = stored;
    if (isNews) this.#news.dispatchEvent(new Event("change"));
    return isNews;
  }

  #stored() {
    try {
      return this.#keys.map((key) => this.#storage().getItem(key));
    } catch {
      return [];
    }
  }

  #store(texts) {
    this.#isKept = false;
    try {
      texts.forEach((text, place) => {
        this.#storage().setItem(this.#keys[place], text);
        // The progress comes first, and counts as kept even if the notes find no room.
        this.#isKept = true;
      });
    } catch (error) {
      console.warn("Progress cannot be saved.", error);
    }
  }
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
