// Plots that follow a slider during the drag. Python sends every frame; this script only draws.

const SCALE = 2; // canvas pixels for each of a plot's 256 steps
const GLIDE_MS = 18;
const PAUSE_MS = 700;

function add(parent, tag, properties = {}) {
  return Object.assign(parent.appendChild(document.createElement(tag)), properties);
}

function paint(canvas, layers) {
  const pen = canvas.getContext("2d");
  pen.setTransform(SCALE, 0, 0, SCALE, 0, 0);
  pen.clearRect(0, 0, 256, 256);
  for (const { kind, colour, points } of layers) {
    const bytes = atob(points);
    const radius = { dots: 1.3, mark: 7 }[kind];
    pen.fillStyle = pen.strokeStyle = colour === "currentColor" ? getComputedStyle(canvas).color : colour;
    pen.globalAlpha = kind === "dots" || kind === "area" ? 0.65 : 1;
    pen.lineWidth = 2;
    pen.beginPath();
    for (let at = 0; at < bytes.length; at += 2) {
      const [x, y] = [bytes.charCodeAt(at), bytes.charCodeAt(at + 1)];
      if (kind === "dots") pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
      else if (kind === "mark") pen.arc(x, y, radius, 0, 2 * Math.PI);
      else pen.lineTo(x, y);
    }
    if (kind === "line") pen.stroke();
    else pen.fill();
  }
}

class Flipbook {
  constructor(root, { label, ticks, plots, frames, button }) {
    const controls = add(root, "div", { className: "controls" });
    this.value = add(controls, "output");
    const track = add(controls, "div", { className: "track" });
    const max = frames.length - 1;
    this.slider = add(track, "input", { type: "range", min: 0, max, ariaLabel: label });
    this.slider.oninput = () => {
      this.run = null;
      this.show(Number(this.slider.value));
    };
    this.slider.onchange = () => this.setState("stop", this.stop);
    const marks = add(track, "div", { className: "ticks" });
    for (const [stop, textContent] of Object.entries(ticks)) {
      add(marks, "span", { textContent }).style.left = `${(100 * stop) / max}%`;
    }
    if (button) add(controls, "button", { textContent: button, onclick: () => this.iterate() });
    const row = add(root, "div", { className: "plots" });
    this.plots = plots.map(({ title, x, y }) => {
      const figure = add(row, "figure");
      add(figure, "strong", { textContent: title });
      const note = add(figure, "span", { className: "note" });
      add(figure, "span", { className: "y", textContent: y });
      const canvas = add(figure, "canvas", { width: 256 * SCALE, height: 256 * SCALE, role: "img", ariaLabel: title });
      add(figure, "span", { textContent: x });
      return { canvas, note };
    });
    this.finding = add(root, "p", { className: "finding", ariaLive: "polite" });
  }

  show(stop, prefix = "") {
    const frame = this.book.frames[stop];
    this.stop = this.slider.value = stop;
    this.value.textContent = `${this.book.label}: ${frame.value}`;
    this.slider.setAttribute("aria-valuetext", frame.value);
    this.finding.textContent = prefix + frame.finding;
    this.plots.forEach(({ canvas, note }, at) => {
      paint(canvas, frame.plots[at].layers);
      note.textContent = frame.plots[at].note;
    });
  }

  // Follow each frame's `next`, the short way round, until it leads nowhere new.
  async iterate() {
    const run = (this.run = Symbol());
    const count = this.book.frames.length;
    const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    for (const seen = new Set(); !seen.has(this.stop); await wait(PAUSE_MS)) {
      if (this.run !== run) return;
      seen.add(this.stop);
      const { next } = this.book.frames[this.stop];
      const step = (next - this.stop + count) % count < count / 2 ? 1 : count - 1;
      while (this.stop !== next && this.run === run) {
        this.show((this.stop + step) % count, `Iteration ${seen.size}. `);
        await wait(GLIDE_MS);
      }
    }
    this.setState("stop", this.stop);
  }
}

export default function ({ parentElement, data, setStateValue }) {
  const root = parentElement.querySelector(".flipbook");
  root.flipbook ??= new Flipbook(root, data.book);
  Object.assign(root.flipbook, { book: data.book, setState: setStateValue });
  root.flipbook.show(root.flipbook.stop ?? data.stop);
}
