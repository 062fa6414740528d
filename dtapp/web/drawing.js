// Pan and zoom, and saving a file.

const LARGEST = 1.5; // scale at which a small tree is drawn
const READABLE = 0.72; // a tree that would have to be smaller to fit is panned instead
const MOST_PIXELS = 16e6; // in a PNG: more than this, and some browsers give no picture at all

function place(picture, { scale, x, y }) {
  picture.view = { scale, x, y };
  const { width, height } = picture.firstChild.viewBox.baseVal;
  picture.firstChild.style.cssText = `width:${width * scale}px;height:${height * scale}px;translate:${x}px ${y}px`;
}

function fitted(picture, least) {
  const { width, height } = picture.firstChild.viewBox.baseVal;
  const scale = Math.max(least, Math.min(LARGEST, picture.size.width / width, picture.size.height / height));
  return { scale, x: (picture.size.width - width * scale) / 2, y: 0 };
}

const resizes = new ResizeObserver((entries) =>
  entries.forEach(({ target, contentRect }) => {
    if (!target.isConnected) return resizes.unobserve(target);
    Object.assign(target, { size: contentRect, layout: null });
    frame(target);
  }),
);

// A new layout is fitted to its box. Otherwise the view moves only if the current node is out of sight.
function frame(picture) {
  if (!picture.size) return resizes.observe(picture);
  const svg = picture.firstChild;
  const layout = svg.getAttribute("viewBox");
  place(picture, picture.layout === layout ? picture.view : fitted(picture, READABLE));
  const same = picture.layout === layout && picture.focused === picture.dataset.focus;
  Object.assign(picture, { layout, focused: picture.dataset.focus });
  const { scale, x, y } = picture.view;
  const { width, height } = svg.viewBox.baseVal;
  const whole = x >= -1 && y >= -1 && x + width * scale <= picture.size.width + 1 && y + height * scale <= picture.size.height + 1;
  const node = !same && !whole && svg.querySelector(`[data-node="${picture.focused}"]`)?.getBoundingClientRect();
  if (!node) return;
  const box = picture.getBoundingClientRect();
  const shift = (low, high, from, to) => (low < from || high > to ? (from + to - low - high) / 2 : 0);
  const dx = shift(node.left - 40, node.right + 40, box.left, box.right);
  const dy = shift(node.top, node.bottom + 110 * scale, box.top, box.bottom);
  const top = Math.max(y + dy, picture.size.height - height * scale); // no empty space below while the top is cut off
  place(picture, { scale, x: x + dx, y: Math.min(0, top) });
}

function zoom(picture, factor, atX = picture.size.width / 2, atY = picture.size.height / 2) {
  const { scale, x, y } = picture.view;
  factor = Math.min(factor, 6 / scale);
  place(picture, factor ? { scale: scale * factor, x: atX - (atX - x) * factor, y: atY - (atY - y) * factor } : fitted(picture, 0));
}

function watchDrawings(root) {
  let dragged = false;
  root.addEventListener("click", (event) => {
    if (dragged && event.target.closest(".picture")) event.stopPropagation(); // a drag is no click on a node
    const button = event.target.closest("[data-zoom]");
    if (button) zoom(button.closest(".drawing").firstChild, Number(button.dataset.zoom));
  }, true);
  root.addEventListener("wheel", (event) => {
    const picture = event.target.closest(".picture");
    if (!picture || !(event.ctrlKey || picture.closest(".stage"))) return; // elsewhere the wheel scrolls the page
    event.preventDefault();
    const box = picture.getBoundingClientRect();
    zoom(picture, Math.exp(-event.deltaY / 600), event.clientX - box.left, event.clientY - box.top);
  }, { passive: false });
  root.addEventListener("pointerdown", (start) => {
    const picture = start.target.closest(".picture");
    if (!picture) return;
    const from = picture.view;
    const drag = new AbortController();
    dragged = false;
    addEventListener("pointermove", ({ clientX, clientY }) => {
      const [dx, dy] = [clientX - start.clientX, clientY - start.clientY];
      dragged ||= Math.hypot(dx, dy) > 4;
      if (dragged) place(picture, { ...from, x: from.x + dx, y: from.y + dy });
    }, drag);
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => drag.abort(), drag);
  });
}

// The PNG is painted here because the browser has the user's fonts, and the server may not.
async function painted(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })) });
  await image.decode();
  const { width, height } = image;
  const scale = Math.min(2, Math.sqrt(MOST_PIXELS / (width * height)), 16000 / Math.max(width, height));
  const canvas = Object.assign(document.createElement("canvas"), { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

async function save({ name, text }) {
  const href = URL.createObjectURL(name.endsWith(".png") ? await painted(text) : new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
