// Moving about the table editor as in a spreadsheet.

function watchCells(root) {
  let cell; // the one that had the focus last
  root.addEventListener("focusin", ({ target }) => {
    if (!target.matches('[data-act="cell"]')) return;
    cell = target;
    cell.select();
    // Its column's values are offered above the table, so that changing one needs no typing.
    const column = cell.dataset.value.split(":")[1];
    root.style.cssText = `--values-${column}:flex`;
  });
  root.addEventListener("focusout", ({ target }) => target === cell && (root.style.cssText = ""));
  root.addEventListener("pointerdown", (event) => {
    const offer = event.target.closest("[data-offer]");
    if (!offer) return;
    event.preventDefault(); // the cell keeps the focus
    cell.value = offer.dataset.offer;
    cell.dispatchEvent(new Event("change", { bubbles: true }));
  });
  root.addEventListener("keydown", (event) => {
    if (event.target !== cell || event.isComposing) return;
    if (event.key === "Escape") Object.assign(cell, { value: cell.defaultValue, typed: false });
    const move = { Enter: event.shiftKey ? -1 : 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!move) return;
    event.preventDefault();
    const [row, column] = cell.dataset.value.split(":").map(Number);
    const next = root.querySelector(`[data-act="cell"][data-value="${row + move}:${column}"]`) ?? cell;
    cell.blur(); // which reports the change
    next.focus();
  });
}
