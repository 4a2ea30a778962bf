// Shows at once that a page has failed to load. It is a classic script, first in the <head>, so it
// is running before any module can fail. If it fails too, base.css shows the same after a while.
// The markup is the `.loading` element of each page.

// Capturing also hears of a script that never arrived, whose error does not bubble.
addEventListener(
  "error",
  ({ target }) => {
    if (target === window || target instanceof HTMLScriptElement) {
      document.documentElement.classList.add("failed");
    }
  },
  { capture: true },
);

// Following the link would drop the address's #fragment.
addEventListener("click", (event) => {
  if (!event.target.closest(".loading a")) return;
  event.preventDefault();
  location.reload();
});
