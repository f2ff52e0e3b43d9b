// Asks the kernel for answers no faster than it can give them, so that nothing queues up.
// On a slow link several requests travel at once. A newer one replaces one that is still waiting.
const LEAST_GAP = 33; // milliseconds between two requests that travel together
const LOST_AFTER = 3000; // milliseconds; the answer may have gone with a dropped connection

class Wire {
  name = Math.random(); // Two views of one widget each have a wire.
  sentAt = new Map(); // the requests that have not been answered, by their numbers
  count = 0;
  lastSent = 0;
  gap = LEAST_GAP;
  link = Infinity; // the shortest round trip so far, without the kernel's own time

  constructor(model, onIdle = () => {}) {
    this.model = model;
    model.on("change:answered", () => {
      const { name, number, took } = model.get("answered");
      if (name !== this.name || !this.sentAt.has(number)) return;
      this.link = Math.min(this.link, performance.now() - this.sentAt.get(number) - took);
      this.gap = Math.max(LEAST_GAP, 1.2 * took);
      for (const earlier of this.sentAt.keys()) if (earlier <= number) this.sentAt.delete(earlier);
      this.flush();
      if (this.isIdle) onIdle();
    });
  }

  get isIdle() {
    return !this.sentAt.size && this.waiting === undefined;
  }

  ask(value) {
    this.waiting = value;
    this.flush();
  }

  flush() {
    clearTimeout(this.timer);
    if (this.waiting === undefined) return;
    const room = this.link < Infinity ? 1 + Math.round(this.link / this.gap) : 1;
    const pause = !this.sentAt.size ? 0 : this.sentAt.size < room ? this.gap : LOST_AFTER;
    const wait = this.lastSent + pause - performance.now();
    if (wait > 0) {
      this.timer = setTimeout(() => this.flush(), wait);
      return;
    }
    this.lastSent = performance.now();
    this.sentAt.set(++this.count, this.lastSent);
    this.model.send({ name: this.name, number: this.count, value: this.waiting });
    this.waiting = undefined;
  }
}
