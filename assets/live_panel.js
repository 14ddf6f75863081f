// The live panel. Python sends every level in advance; this script only looks them up and draws.

const SVG = "http://www.w3.org/2000/svg";
const TICKS = [0.0001, 0.001, 0.01, 0.05, 0.1, 0.5];
const PARTS = "title remark count score canvas edges bundles nodes message reason".split(" ");
// Beyond Python's flags: cut on another side; clicked; not touching the clicked variable.
const OWN_FLAGS = { only: 256, chosen: 512, far: 1024 };
const CROWDED = 90; // edges
const PLAY_MS = 130;
const KEY_PAUSE_MS = 200;

function svg(parent, tag, attributes = {}, text = "") {
  const element = parent.appendChild(document.createElementNS(SVG, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  if (text) element.textContent = text;
  return element;
}

function html(parent, tag, properties = {}) {
  return Object.assign(parent.appendChild(document.createElement(tag)), properties);
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function arrow(parent, attributes = {}) {
  const element = svg(parent, "g", attributes);
  for (const part of ["halo", "casing", "line", "head"]) svg(element, "path", { class: part });
  return element;
}

function shape(element, line, head) {
  for (const path of element.children) path.setAttribute("d", path.nextSibling ? line : head);
}

// One graph. Each edge has an element of its own, which fades in and out. A crowded graph would
// drop frames that way, so there the elements are hidden, and edges that look alike share a path.
class Side {
  constructor(panel) {
    this.panel = panel;
    this.element = panel.find("template").content.firstElementChild.cloneNode(true);
    panel.find(".sides").append(this.element);
    for (const name of PARTS) this[name] = this.element.querySelector(`.${name}`);
    this.canvas.onclick = (event) => panel.click(this.clicked(event));
    this.progress = this.element.querySelector("progress");
    this.byPath = new Map();
    this.byLook = new Map();
  }

  drawNodes({ size, nodes, captions, style }) {
    for (const layer of [this.edges, this.bundles, this.nodes]) {
      layer.setAttribute("viewBox", `0 0 ${size[0]} ${size[1]}`);
    }
    this.nodes.setAttribute("font-size", style.font);
    for (const { name, lines, box: [x, y, w, h] } of nodes) {
      const node = svg(this.nodes, "g", { class: "node", "data-name": name });
      svg(node, "title", {}, name);
      svg(node, "rect", { x: x - w, y: y - h, width: 2 * w, height: 2 * h, rx: style.radius });
      lines.forEach((line, row) => {
        svg(node, "text", { x, y: y + (row - (lines.length - 1) / 2) * style.line }, line);
      });
    }
    for (const [x, text] of captions) svg(this.nodes, "text", { x, y: size[1] - style.font }, text);
  }

  // Edges are added as their levels arrive; one that is already drawn is never drawn again.
  load(data, scene) {
    const known = this.byPath;
    this.byPath = new Map();
    this.drawn = scene.edges.map(([cause, effect, [line, head]]) => {
      const ends = { cause: scene.nodes[cause].name, effect: scene.nodes[effect].name };
      const edge = known.get(line) ?? this.drawEdge(ends, line, head);
      known.delete(line);
      this.byPath.set(line, edge);
      return edge;
    });
    for (const edge of known.values()) edge.element.remove();
    this.crowded = this.drawn.length > CROWDED;
    this.element.classList.toggle("scored", scene.hasTruth);
    this.element.classList.toggle("tall", scene.hasTruth && Boolean(data.remarks || data.title.length > 8 || this.crowded));
    this.data = data;
    this.states = [];
    this.element.dataset.pruner = data.pruner;
    this.nodes.setAttribute("aria-label", `Causal graph by ${data.title}`);
    Object.assign(this.title, { textContent: data.title, title: data.summary });
    this.message.textContent = data.message;
    const ready = data.frames.filter(Boolean).length / data.frames.length;
    Object.assign(this.progress, { value: ready, hidden: ready === 1 || !data.filling });
    this.element.dataset.complete = ready === 1;
  }

  drawEdge(ends, line, head) {
    const element = arrow(this.edges, { class: "edge cut", "data-kept": false });
    Object.assign(element.dataset, ends);
    shape(element, line, head);
    return { ...ends, element, line, head, flags: 0 };
  }

  statesAt(level) {
    const frame = this.data.frames[level];
    if (frame) this.states[level] ??= Uint8Array.from(atob(frame.states), (c) => c.charCodeAt(0));
    return this.states[level];
  }

  show(level, others) {
    const { scene: { flags: bits }, view: { edge: chosen }, node } = this.panel;
    const states = this.statesAt(level);
    const looks = new Map();
    let only = 0;
    this.drawn.forEach((edge, at) => {
      let flags = states ? states[2 * at] : 0;
      if (flags & bits.kept && others.some((other) => !(other[2 * at] & bits.kept))) {
        flags |= OWN_FLAGS.only;
        only += 1;
      }
      if (edge.cause === chosen?.[0] && edge.effect === chosen[1]) flags |= OWN_FLAGS.chosen;
      if (node !== null && edge.cause !== node && edge.effect !== node) flags |= OWN_FLAGS.far;
      if ((flags ^ edge.flags) & bits.kept) edge.element.dataset.kept = Boolean(flags & bits.kept);
      edge.flags = flags;
      const width = states ? states[2 * at + 1] : 0;
      if (!this.crowded) this.dress(edge, flags, width);
      else if (flags & (bits.kept | bits.missed | OWN_FLAGS.chosen) && !(flags & OWN_FLAGS.far)) {
        const look = (flags << 8) | (8 * Math.round(width / 8));
        (looks.get(look) ?? looks.set(look, []).get(look)).push(edge);
      }
    });
    this.bundle(looks);
    for (const { classList, dataset } of this.nodes.children) {
      classList.toggle("chosen", dataset.name === node || Boolean(chosen?.includes(dataset.name)));
    }
    this.describe(level, only);
  }

  dress(drawn, flags, width) {
    const look = (flags << 8) | width;
    if (look === drawn.look) return;
    drawn.look = look;
    const bits = { ...this.panel.scene.flags, ...OWN_FLAGS };
    const names = Object.keys(bits).filter((name) => flags & bits[name]);
    drawn.element.setAttribute("class", `edge ${flags & bits.kept ? "" : "cut"} ${names.join(" ")}`);
    drawn.element.style.strokeWidth = width / 10;
  }

  bundle(looks) {
    for (const look of looks.keys()) {
      if (!this.byLook.has(look)) this.byLook.set(look, { element: arrow(this.bundles), lines: "" });
    }
    for (const [look, bundle] of this.byLook) {
      const edges = looks.get(look) ?? [];
      const lines = edges.map((edge) => edge.line).join("");
      if (lines !== bundle.lines) shape(bundle.element, lines, edges.map((edge) => edge.head).join(""));
      bundle.lines = lines;
      this.dress(bundle, look >> 8, look & 255);
    }
    this.bundled = [...looks.values()].flat();
  }

  // The node or the edge under the pointer, if any.
  clicked({ target, clientX, clientY }) {
    const own = target.closest(".node, [data-cause]");
    if (own) return own.dataset;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.nodes.getScreenCTM().inverse());
    const pen = Object.assign(document.createElement("canvas").getContext("2d"), { lineWidth: 8 });
    return this.bundled.find((edge) => pen.isPointInStroke(new Path2D(edge.line), x, y));
  }

  describe(level, only) {
    const { data, panel } = this;
    const frame = data.frames[level];
    const edges = frame ? `${frame.edges} edge${frame.edges === 1 ? "" : "s"}` : "";
    const extras = [only && `${only} only here`, frame && !data.hasAlpha && "has no α"];
    setText(this.count, [edges, ...extras].filter(Boolean).join(" · "));
    setText(this.remark, data.remarks?.[level] ?? "");
    setText(this.score, frame?.score ?? "");
    this.element.classList.toggle("waiting", !frame);
    this.message.hidden = Boolean(frame);
    const { edge } = panel.view;
    const reason = String(edge) === String(panel.explained) && data.reasons?.[level];
    const invitation = this.crowded
      ? "Click a variable for its own edges, or an edge to see why."
      : "Click an edge, kept or faded, to see why.";
    const hint = panel.node === null
      ? `${frame?.note ? `⚠ ${frame.note} The note below says why.` : data.summary} ${invitation}`
      : `Click another variable to ask about the edge from ${panel.node} to it.`;
    this.reason.classList.toggle("hint", !edge);
    // The left-to-right mark stops two Arabic or Hebrew names from being shown swapped.
    const arrow = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/.test(edge?.[0]) ? "\u200e→" : "→";
    setText(this.reason, edge ? `${edge[0]} ${arrow} ${edge[1]}. ${reason || "…"}` : frame ? hint : "");
  }
}

// The slider, and the view that it shares with Python.
class Panel {
  constructor(root) {
    this.root = root;
    this.sides = [];
    this.node = null;
    this.slider = this.find(".track input");
    this.slider.oninput = () => {
      this.stop();
      this.moving = true;
      this.move(Number(this.slider.value));
    };
    this.slider.onchange = () => this.send(this.typed ? KEY_PAUSE_MS : 0);
    this.slider.addEventListener("keydown", () => (this.typed = true));
    this.slider.addEventListener("pointerdown", () => (this.typed = false));
    // A drag that ends where it began fires no "change".
    this.slider.addEventListener("pointerup", () => this.moving && this.send());
    this.find(".play").onclick = () => (this.player ? this.send() : this.play());
    this.find(".truth input").onchange = (event) => {
      this.view.truth = event.target.checked;
      this.redraw();
      this.send();
    };
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  receive({ scene, sides, view, height, help }, setState) {
    Object.assign(this, { scene, setState, help, explained: view.edge });
    // Python's view wins, unless the visitor has changed ours since Python last heard.
    if (!this.view || (!this.moving && view.tick === this.view.tick)) this.view = { ...view };
    const shape = JSON.stringify([scene.nodes, scene.size, scene.captions, sides.length]);
    if (shape !== this.shape) {
      this.shape = shape;
      this.node = null;
      this.find(".sides").replaceChildren();
      this.sides = sides.map(() => new Side(this));
      for (const side of this.sides) side.drawNodes(scene);
    }
    this.sides.forEach((side, at) => side.load(sides[at], scene));
    for (const [name, colour] of Object.entries(scene.colours)) {
      this.root.style.setProperty(`--${name}`, colour);
    }
    this.root.style.height = height;
    this.root.classList.toggle("crowded", scene.edges.length > CROWDED);
    this.slider.max = scene.alphas.length - 1;
    this.find(".alpha").title = help["α"];
    this.find(".truth").hidden = !scene.hasTruth;
    for (const side of this.sides) side.score.title = `F1: ${help.F1}\nSHD: ${help.SHD}`;
    this.drawTicks(sides);
    this.redraw();
  }

  drawTicks(sides) {
    const { alphas } = this.scene;
    const ticks = this.find(".ticks");
    ticks.replaceChildren();
    const own = sides.find((side) => side.ownLevel !== null);
    const marks = TICKS.map((alpha) => [alphas.indexOf(alpha), alpha, ""]);
    if (own) marks.push([own.ownLevel, `▲ ${own.pruner}'s own α`, "own"]);
    for (const [level, textContent, className] of marks) {
      const onclick = () => {
        this.move(level);
        this.send();
      };
      const tick = html(ticks, "span", { textContent, className, onclick });
      tick.style.left = `${(100 * level) / (alphas.length - 1)}%`;
    }
  }

  drawLegend(marked) {
    const legend = this.find(".legend");
    legend.replaceChildren();
    const entries = marked
      ? [["right", "right"], ["false", "false"], ["reversed", "reversed", "dashed"], ["missed", "missed", "dotted"]]
      : [["positive", "positive"], ["negative", "negative"]];
    if (this.sides.length > 1) entries.push(["kept here, cut on the other side", "halo"]);
    for (const [text, colour, style = "solid"] of entries) {
      const entry = html(legend, "span");
      Object.assign(html(entry, "i").style, { color: `var(--${colour})`, borderTopStyle: style });
      entry.append(text);
    }
    html(legend, "span", { textContent: "thicker = stronger" });
    html(legend, "span", { textContent: "no arrowhead = direction undecided", title: this.help.undecided });
  }

  redraw() {
    const marked = this.view.truth && this.scene.hasTruth;
    this.find(".truth input").checked = this.view.truth;
    this.root.classList.toggle("marked", marked);
    this.drawLegend(marked);
    this.move(this.view.level);
  }

  move(level) {
    const alpha = this.scene.alphas[level];
    this.view.level = this.slider.value = level;
    this.slider.setAttribute("aria-valuetext", alpha);
    setText(this.find(".alpha"), `α = ${alpha}`);
    for (const side of this.sides) {
      const others = this.sides.filter((other) => other !== side);
      side.show(level, others.map((other) => other.statesAt(level)).filter(Boolean));
    }
  }

  // An edge is chosen by itself or by its two ends; one variable alone shows its neighbourhood.
  click({ cause, effect, name } = {}) {
    const first = this.node;
    const pair = first !== null && name !== undefined && name !== first ? [first, name] : null;
    this.view.edge = cause === undefined ? pair : [cause, effect];
    this.node = first === null && name !== undefined ? name : null;
    this.redraw();
    this.send();
  }

  play() {
    const last = this.scene.alphas.length - 1;
    if (!this.paused || this.view.level === last) this.move(0);
    this.moving = this.paused = true;
    this.find(".play").ariaLabel = "Pause";
    this.player = setInterval(() => {
      if (!this.root.isConnected) this.stop();
      else if (this.view.level < last) this.move(this.view.level + 1);
      else this.send();
    }, PLAY_MS);
  }

  stop() {
    this.player = clearInterval(this.player);
    this.find(".play").ariaLabel = "Play";
  }

  send(delay = 0) {
    this.stop();
    this.moving = false;
    this.view.tick = Date.now();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.setState("view", { ...this.view }), delay);
  }
}

export default function ({ parentElement, data, setStateValue }) {
  const root = parentElement.querySelector(".live");
  root.panel ??= new Panel(root);
  root.panel.receive(data, setStateValue);
}
