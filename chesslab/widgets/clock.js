// Asks the kernel for the next frame, but only once the last one has come. So nothing queues up,
// and the ticks end when the widget leaves the page.
function render({ model, el }) {
  let timer;
  let asked = 0;

  function schedule() {
    clearTimeout(timer);
    if (!model.get("running")) return;
    const wait = asked + model.get("interval") - performance.now();
    timer = setTimeout(() => {
      asked = performance.now();
      model.send("tick");
    }, wait);
  }

  // ipywidgets gives the handle of a slider no name, and lets JupyterLab take its keys.
  function nameControls() {
    const panel = el.closest(".chesslab");
    panel?.setAttribute("data-lm-suppress-shortcuts", "true");
    for (const handle of panel?.querySelectorAll(".noUi-handle") ?? []) {
      const label = handle.closest(".widget-slider").querySelector(".widget-label");
      handle.setAttribute("aria-label", label.textContent);
    }
    for (const box of panel?.querySelectorAll(".chesslab-number input") ?? []) {
      box.setAttribute("aria-label", `${box.parentElement.firstChild.textContent}, as a number`);
    }
    panel?.querySelector(".chesslab-status")?.setAttribute("aria-live", "polite");
  }

  model.on("change:running", schedule);
  model.on("msg:custom", schedule);
  schedule();
  const namings = [100, 1000, 5000].map((delay) => setTimeout(nameControls, delay));
  return () => [timer, ...namings].forEach(clearTimeout);
}

export default { render };
