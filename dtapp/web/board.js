// The browser's side of a board (see board.py). The files of this folder are joined into one module.

const RETRY = 2000; // milliseconds before unacknowledged events are sent again

// Make an element's children equal to another's, touching only what differs, so that focus,
// scrolling and half-typed text all survive.
function morph(old, fresh, waiting) {
  const wanted = [...fresh.childNodes];
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
  wanted.forEach((node, i) => {
    const own = old.childNodes[i];
    if (!own) return old.append(node);
    if (own.nodeName !== node.nodeName) return own.replaceWith(node);
    if (own.nodeType !== Node.ELEMENT_NODE) return own.data === node.data || (own.data = node.data);
    const shown = node.value;
    const typing = own === document.activeElement && own.typed;
    for (const { name } of [...own.attributes]) if (!node.hasAttribute(name)) own.removeAttribute(name);
    for (const { name, value } of node.attributes) if (own.getAttribute(name) !== value) own.setAttribute(name, value);
    morph(own, node, waiting);
    if (own.matches("input, select") && !waiting && !typing) {
      if (own.type === "checkbox") own.checked = node.checked;
      else if (own.value !== shown) own.value = shown;
    }
  });
}

const sender = Math.random().toString(36).slice(2);
const boards = {}; // by key
let count = 0;

// A restarted server knows no fragment until the whole page has run, which the greeter can ask for.
const wake = () => boards.greeter?.trigger("post", null);
const connection = new MutationObserver(([{ target, attributeName }]) => target.getAttribute(attributeName) === "CONNECTED" && wake());
connection.observe(document.querySelector(".stApp"), { attributeFilter: ["data-test-connection-state"] });

class Board {
  sent = 0;

  constructor(parent, key) {
    this.events = boards[key]?.events ?? []; // [number, act, value, text], until the server has handled them
    boards[key] = this;
    this.root = parent.appendChild(Object.assign(document.createElement("div"), { className: "board" }));
    this.root.addEventListener("click", ({ target }) => {
      const node = target.closest(".clickable [data-node]");
      const element = target.closest("[data-act]");
      if (node) this.send("node", node.dataset.node);
      else if (element && !element.matches("input, select")) this.report(element, "");
    });
    this.root.addEventListener("input", ({ target }) => (target.typed = target.type === "text"));
    this.root.addEventListener("change", ({ target }) => {
      target.typed = false;
      if (target.dataset.act) this.report(target, String(target.type === "checkbox" ? target.checked : target.value));
    });
    this.root.addEventListener("scroll", ({ target }) => target.matches(".panel") && (this.scrolled = target.scrollTop ? target : null), true);
    watchDrawings(this.root);
    watchCells(this.root);
  }

  report(element, text) {
    // Until a change of the table's shape is drawn, a click could land on the wrong row.
    if ("reshapes" in element.dataset) this.root.classList.add("reshaping");
    this.send(element.dataset.act, element.dataset.value ?? "", text);
  }

  send(act, value = "", text = "") {
    this.events.push([++count, act, value, text]);
    this.root.classList.add("busy");
    if (this.events[0][0] > this.sent) this.post(); // otherwise they go together, once the server has answered
  }

  post() {
    clearTimeout(this.timer);
    if (!this.events.length || !this.root.isConnected) return;
    this.timer = setTimeout(() => this.retry(), RETRY);
    if (!this.data.greeted && !this.data.greeter) return;
    this.sent = count;
    this.trigger("post", { sender, stored: storedVersion, events: this.events });
  }

  retry() {
    if (this !== boards.greeter && this.events.length) wake();
    this.post();
  }

  draw(data, trigger) {
    const again = data === this.data; // only the theme has changed
    Object.assign(this, { data, trigger });
    if (again) return;
    const handled = data.handled?.[sender] ?? 0;
    this.events = this.events.filter(([number]) => number > handled);
    const waiting = this.events.length > 0;
    if (!waiting) this.root.classList.remove("busy", "reshaping");
    if (!data.greeted) this.sent = 0;

    morph(this.root, Object.assign(document.createElement("template"), { innerHTML: data.html }).content, waiting);
    this.root.querySelectorAll(".picture").forEach(frame);
    const step = this.root.querySelector("[data-step]")?.dataset.step;
    if (step !== this.step && this.scrolled) this.scrolled.scrollTop = 0; // a new step is read from its top
    this.step = step;
    if (data.keep) keep(data.keep);
    if (data.download) save(data.download);
    const greeting = this.events.some(([, act]) => act === "hello");
    if (data.greeter && !data.greeted && !greeting) this.send("hello", "", JSON.stringify(stored()));
    else if (!waiting || this.events[0][0] > this.sent) this.post();
  }
}

// Arrow keys and a presenter's clicker press the button that lists them, unless a field needs the key.
document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const name = (event.ctrlKey || event.metaKey ? "Control+" : "") + (event.altKey || event.shiftKey ? "Other+" : "") + key;
  const closedList = target.matches('[role="combobox"]:not([aria-expanded="true"])') && /Left|Right/.test(key);
  const fields = 'input, select, textarea, [role="slider"], [role="tab"], [role="listbox"], [role="dialog"] *, [data-testid="stPopoverBody"] *';
  const free = !target.matches(fields) || closedList || (/^(Page|Control)/.test(name) && !target.typed && target.closest(".board"));
  const button = document.querySelector(`.board [data-keys~="${CSS.escape(name)}"]`);
  if (!button || event.isComposing || !(free || (/^Page/.test(name) && target.matches("input") && !target.typed))) return;
  event.preventDefault();
  event.stopPropagation();
  button.click();
}, true);

export default function ({ parentElement, data, setTriggerValue }) {
  (parentElement.board ??= new Board(parentElement, data.key)).draw(data, setTriggerValue);
}
