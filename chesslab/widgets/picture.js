// A PNG that keeps its place on the page. A board in it takes clicks, or arrow keys and Enter.
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const clamp = (value, count) => Math.max(0, Math.min(count - 1, value));

function render({ model, el }) {
  el.classList.add("chesslab-picture");
  el.innerHTML = '<img><div class="chesslab-cursor"></div><span aria-live="polite"></span>';
  const [image, cursor, voice] = el.children;
  let [row, col] = [0, 0];

  function show() {
    const old = image.src;
    image.src = URL.createObjectURL(new Blob([model.get("value")], { type: "image/png" }));
    URL.revokeObjectURL(old);
  }

  function describe() {
    image.alt = model.get("alt");
  }

  function moveCursor(toRow, toCol) {
    const [rows, cols, left, top, width, height] = model.get("grid");
    el.classList.toggle("chesslab-clickable", Boolean(rows) || model.get("is_free"));
    if (model.get("is_free")) {
      el.tabIndex = 0;
      el.setAttribute("role", "application");
      return el.setAttribute("aria-label", "Tree. The arrow keys go to a parent, child or sibling.");
    }
    if (!rows) return el.removeAttribute("tabindex");
    [row, col] = [clamp(toRow, rows), clamp(toCol, cols)];
    el.tabIndex = 0;
    el.setAttribute("role", "application");
    el.setAttribute("aria-label", "Board. The arrow keys choose a square, and Enter takes it.");
    voice.textContent = `row ${row}, column ${col}`;
    Object.assign(cursor.style, {
      left: `${100 * (left + (width * col) / cols)}%`,
      top: `${100 * (top + (height * row) / rows)}%`,
      width: `${(100 * width) / cols}%`,
      height: `${(100 * height) / rows}%`,
    });
  }

  image.addEventListener("click", (event) => {
    const [rows, cols, left, top, width, height] = model.get("grid");
    const box = image.getBoundingClientRect();
    if (model.get("is_free")) {
      const scale = model.get("pixels")[0] / box.width;
      const [x, y] = [event.clientX - box.left, event.clientY - box.top];
      return model.send(["point", x * scale, y * scale]);
    }
    const down = ((event.clientY - box.top) / box.height - top) / height;
    const across = ((event.clientX - box.left) / box.width - left) / width;
    if (!(down >= 0 && down < 1 && across >= 0 && across < 1)) return;
    moveCursor(Math.floor(down * rows), Math.floor(across * cols));
    model.send(["square", row, col]);
  });

  el.addEventListener("keydown", (event) => {
    if (event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return;
    if (model.get("is_free") && !(event.key in STEPS)) return;
    if (model.get("is_free")) model.send(["key", ...STEPS[event.key]]);
    else if (event.key in STEPS) moveCursor(row + STEPS[event.key][0], col + STEPS[event.key][1]);
    else if (event.key === "Enter" || event.key === " ") model.send(["square", row, col]);
    else return;
    event.preventDefault();
    event.stopPropagation();
  });

  el.style.aspectRatio = model.get("pixels").join(" / ");
  model.on("change:value", show);
  model.on("change:alt", describe);
  model.on("change:grid", () => moveCursor(row, col));
  show();
  describe();
  moveCursor(0, 0);
  return () => URL.revokeObjectURL(image.src);
}

export default { render };
