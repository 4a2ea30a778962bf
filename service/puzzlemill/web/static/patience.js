// Time limits for one request. They count silence and not the total, so a slow download goes on
// for as long as bytes arrive.

export const SILENCE_SECONDS = 30;

export class Patience {
  #hangUp = new AbortController();

  /** Whether it was a time limit that ended the request. */
  isSpent = false;

  /** For the request's `fetch`. */
  signal = this.#hangUp.signal;

  /** @param {AbortSignal | null} [signal] The caller's own way to hang up. */
  constructor(signal) {
    if (signal?.aborted) this.#hangUp.abort(signal.reason);
    signal?.addEventListener("abort", () => this.#hangUp.abort(signal.reason), this.#hangUp);
  }

  /**
   * Wait for a part of the request, and hang up if that takes too long.
   * @template T
   * @param {Promise<T>} awaited
   * @param {number} [seconds]
   * @param {() => Promise<boolean>} [isWorthWaiting] Asked each time that the seconds run out.
   * @returns {Promise<T>}
   */
  async for(awaited, seconds = SILENCE_SECONDS, isWorthWaiting = async () => false) {
    let [timer, isWaiting] = [0, true];
    const wait = () => {
      timer = setTimeout(async () => {
        const goesOn = await isWorthWaiting();
        if (!isWaiting) return;
        if (goesOn) return wait();
        this.isSpent = true;
        this.#hangUp.abort();
      }, 1000 * seconds);
    };
    wait();
    try {
      return await awaited;
    } finally {
      isWaiting = false;
      clearTimeout(timer);
    }
  }

  /**
   * @param {Response} response
   * @returns {Response} The same answer, whose body breaks off if it stalls.
   */
  watching(response) {
    if (!response.body || response.status === 204) return response;
    const reader = response.body.getReader();
    const body = new ReadableStream({
      pull: async (stream) => {
        const { done, value } = await this.for(reader.read());
        if (done) stream.close();
        else stream.enqueue(value);
      },
      cancel: (reason) => reader.cancel(reason),
    });
    return new Response(body, response);
  }
}
