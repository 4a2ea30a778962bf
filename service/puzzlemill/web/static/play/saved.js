// A player's progress, kept in the browser under the puzzle's id. Where the browser keeps nothing,
// as some private windows do, the game goes on without.

export class Saved {
  #key;

  /** @param {string} id */
  constructor(id) {
    this.#key = `puzzlemill.play.${id}`;
  }

  /** @returns {string[]} Each game's progress is a list of strings. */
  read() {
    try {
      return JSON.parse(localStorage.getItem(this.#key) ?? "[]").map(String);
    } catch {
      return [];
    }
  }

  /** @param {string[]} progress */
  write(progress) {
    try {
      localStorage.setItem(this.#key, JSON.stringify(progress));
    } catch (error) {
      console.warn("Progress cannot be saved.", error);
    }
  }
}
