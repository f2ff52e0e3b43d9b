// Asks the kernel for the next frame. The ticks end when the widget leaves the page.
function render({ model }) {
  const wire = new Wire(model);
  let timer;

  function restart() {
    clearInterval(timer);
    if (model.get("running")) timer = setInterval(() => wire.ask(true), model.get("interval"));
  }

  model.on("change:running", restart);
  model.on("change:interval", restart);
  restart();
  return () => clearInterval(timer);
}

export default { render };
