// Keeping a crossword's clue and chosen square on a small screen, which a keyboard or a turn of the
// phone makes smaller still.

/**
 * @param {HTMLElement} bar The clue's, which sticks to the top of the screen.
 * @param {import("./grid.js").Grid} grid
 * @param {AbortSignal} signal
 */
export function keepInSight(bar, grid, signal) {
  // A keyboard covers the page without resizing it, and its top may then be panned out of sight.
  const follow = () => bar.style.setProperty("--hidden-above", `${visualViewport.offsetTop}px`);
  let { width, height } = visualViewport;
  const refit = () => {
    // An address bar that slides back resizes too, and must not end the player's scrolling.
    const hasShrunk = visualViewport.width !== width || visualViewport.height < 0.8 * height;
    ({ width, height } = visualViewport);
    follow();
    const isTyping = grid.element.contains(document.activeElement);
    if (hasShrunk && isTyping && visualViewport.scale === 1) grid.reveal();
  };
  visualViewport.addEventListener("scroll", follow, { signal });
  visualViewport.addEventListener("resize", refit, { signal });
}
