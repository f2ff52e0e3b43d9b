// A slider, with a box in which its number can be typed, or else the name of its position.
const NOTCHES = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -10, PageUp: 10 };

function render({ model, el }) {
  el.classList.add("chesslab-slider");
  el.innerHTML = '<span></span><input type="range"><input type="number"><output></output>';
  const [label, track, box, readout] = el.children;
  const wire = new Wire(model, () => show(model.get("value")));
  const range = () => [model.get("min"), model.get("middle"), model.get("max")];
  let value;

  // With a `middle`, each half of the track has a scale of its own, and positions run from 0 to 2.
  function positionOf(number) {
    const [min, middle, max] = range();
    if (!middle) return number;
    return number < middle ? (number - min) / (middle - min) : 1 + (number - middle) / (max - middle);
  }

  function numberAt(position) {
    const [min, middle, max] = range();
    if (!middle) return position;
    return position < 1 ? min + position * (middle - min) : middle + (position - 1) * (max - middle);
  }

  function show(number) {
    const [min, middle, max] = range();
    const name = model.get("names")[number];
    const disabled = model.get("disabled");
    const step = middle ? "any" : 1;
    Object.assign(track, { min: positionOf(min), max: positionOf(max), step, disabled });
    Object.assign(box, { min, max, disabled, hidden: name !== undefined });
    if (number !== value || document.activeElement !== box) box.value = number; // Spare a draft.
    box.style.width = `${Math.max(model.get("digits"), String(max).length) + 4}ch`;
    track.value = positionOf((value = number));
    track.setAttribute("aria-valuetext", name ?? number);
    readout.textContent = name ?? "";
  }

  function choose(wanted) {
    const [min, , max] = range();
    const number = Number.isNaN(wanted) ? value : Math.max(min, Math.min(max, Math.round(wanted)));
    if (number !== value) wire.ask(number);
    show(number);
    box.value = number;
  }

  track.addEventListener("input", () => choose(numberAt(track.valueAsNumber)));
  track.addEventListener("keydown", (event) => {
    if (!(event.key in NOTCHES) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    choose(value + NOTCHES[event.key]);
  });
  box.addEventListener("change", () => choose(box.valueAsNumber));
  // Inside a cell, JupyterLab keeps Enter from causing a change.
  box.addEventListener("keydown", (event) => event.key === "Enter" && choose(box.valueAsNumber));
  // While the hand is ahead of the kernel, the kernel's older values must not pull it back.
  for (const name of ["value", "max", "disabled"]) {
    model.on(`change:${name}`, () => show(wire.isIdle ? model.get("value") : value));
  }

  label.textContent = model.get("description");
  track.setAttribute("aria-label", model.get("description"));
  box.setAttribute("aria-label", `${model.get("description")}, as a number`);
  readout.style.width = `${model.get("names").length ? model.get("digits") : 0}ch`;
  show(model.get("value"));
}

export default { render };
