// For the Concepts and Practice pages.

// A concept follows its slider while it is dragged, not only when it is let go.
document.addEventListener("input", ({ target }) => {
  if (target.matches(".concepts [type=range]")) target.dispatchEvent(new Event("change", { bubbles: true }));
});

// Each new question takes the keyboard, except on a touch screen, where that would cover the rows.
let lastFresh;
new MutationObserver(() => {
  const element = document.querySelector(".board [data-fresh]");
  if (element?.dataset.fresh === lastFresh) return;
  lastFresh = element?.dataset.fresh;
  if (matchMedia("(pointer: coarse)").matches) return;
  element?.focus({ preventScroll: true });
}).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-fresh"] });
