// Paper cannot unfold anything, so hints, solutions and quiz answers are opened for printing.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("article details:not([open], .hide)");
  const set = (open) => folded.forEach((details) => (details.open = open));
  set(true);
  addEventListener("afterprint", () => set(false), { once: true });
});

// A search result's summary is fetched from its page, which browsers forbid for local files.
if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;

// Whatever scrolls sideways inside the page can be reached and scrolled by keyboard.
addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  const watcher = new ResizeObserver((entries) => {
    for (const { target } of entries) if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  });
  const boxes = "article :is(pre, div.math, mjx-container[display], .output, .cell_output)";
  document.querySelectorAll(boxes).forEach((box) => watcher.observe(box));
});

// Tell book.css when a slider is in use.
let resting;
for (const type of ["focusin", "input"]) {
  addEventListener(type, ({ target }) => {
    if (!target.closest?.(".explore")) return;
    document.body.classList.toggle("sliding", true);
    clearTimeout(resting);
    resting = setTimeout(() => document.body.classList.remove("sliding"), 2000);
  });
}
