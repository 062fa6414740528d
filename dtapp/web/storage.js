// What the browser keeps (see keeper.py). sessionStorage holds this tab's lesson and step, and
// localStorage the user's own tables, for every tab and every later day.

const [TAB, LESSON, SHELF] = ["treetutor.tab", "treetutor.lesson", "treetutor.table."];
let storedVersion = null;
let latest = null; // the same in memory: a restarted server gets it back even if the storage is full or off
let lost = false;

function attempt(action) {
  try {
    return action() ?? true;
  } catch {
    return false; // the storage is full, or switched off
  }
}

function stored() {
  storedVersion = null;
  const shelf = {};
  attempt(() => {
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(SHELF)))
      attempt(() => (shelf[key.slice(SHELF.length)] = JSON.parse(localStorage[key])));
  });
  if (latest) return { shelf, ...latest };
  const tab = attempt(() => JSON.parse(sessionStorage[TAB]));
  // A refresh goes on where it was. Any other address opens what it names.
  const resume = tab && ["", tab.address].includes(location.search);
  return { shelf, tab: resume ? tab : null, lesson: resume ? (sessionStorage[LESSON] ?? null) : null };
}

function keep({ address, tab, version, title, edited, removed, lesson }) {
  if (location.search !== address) attempt(() => history.replaceState(history.state, "", address));
  document.documentElement.lang === tab.lang || (document.documentElement.lang = tab.lang);
  attempt(() => sessionStorage.setItem(TAB, JSON.stringify({ ...tab, address })));
  latest = { ...latest, tab };
  if (lesson !== undefined && version !== storedVersion) {
    [storedVersion, latest.lesson] = [version, lesson];
    // An older copy must not come back in place of a newer one that did not fit.
    attempt(() => sessionStorage.removeItem(LESSON));
    for (const slot of removed) attempt(() => localStorage.removeItem(SHELF + slot));
    const inTab = lesson && attempt(() => sessionStorage.setItem(LESSON, lesson));
    const onShelf = lesson && title !== null && attempt(() => localStorage.setItem(SHELF + tab.slot, JSON.stringify([title, lesson])));
    if (!onShelf) attempt(() => localStorage.removeItem(SHELF + tab.slot));
    lost = title !== null && !(inTab && onShelf);
  }
  document.body.classList.toggle("table-not-kept", lost && edited);
}
