// The two things that are painted on canvases: the picture and the chart.

const batchColour = (draw, alpha) => `hsl(${(200 + draw * 137.5) % 360} 85% 58% / ${alpha})`;

const KEYFRAMES = 16;

class Stage {
  constructor(capture, onPick) {
    const [width, height] = capture.facts.size;
    Object.assign(this, { capture, view: capture.steps.length ? "So far" : "Final", highlight: true });
    this.canvas = h("canvas.stage", { width, height, onclick: (event) => onPick(this.quadAt(event)) });
    this.built = h("canvas", { width, height }).getContext("2d", { willReadFrequently: true });
    this.keyframes = [];
  }

  show(step = this.step, quad = this.quad) {
    Object.assign(this, { step, quad });
    const { capture, view, canvas } = this;
    const context = canvas.getContext("2d", { willReadFrequently: true });
    const source = view === "So far" ? this.soFar(step) : view === "Overdraw" ? capture.heat : capture.final;
    context.reset();
    context.drawImage(source, 0, 0);
    if (view === "Batches") this.paintBatches(context);
    else if (step && this.highlight && view === "So far") this.paintHighlight(context, source, step);
    if (view === "Final" && this.highlight && step) this.outline(context, step);
    context.setLineDash([6, 4]);
    context.strokeStyle = colour("bad");
    for (const [left, top, right, bottom] of (this.highlight && capture.facts.dirty_rectangles) || []) {
      context.strokeRect(left + 0.5, top + 0.5, right - left - 1, bottom - top - 1);
    }
    context.setLineDash([]);
    if (quad >= 0) Object.assign(context, { strokeStyle: "#fff", lineWidth: 2 }).stroke(this.path(quad));
  }

  /** The step's target after it, from the patches that were read back. It starts from the nearest picture known. */
  soFar(step) {
    const { capture, built, upTo } = this;
    const precedes = (other) => other?.target === step.target && other.index <= step.index;
    const keyframe = this.keyframes.findLast(precedes);
    const every = Math.max(50, Math.ceil(capture.steps.length / KEYFRAMES));
    let last = precedes(upTo) ? upTo.index : -1;
    if (keyframe?.index > last) {
      built.putImageData(keyframe.pixels, 0, 0);
      last = keyframe.index;
    } else if (last < 0) {
      built.reset();
      if (capture.grounds.has(step.target)) built.drawImage(capture.grounds.get(step.target), 0, 0);
    }
    for (const { target, patch, box, index } of capture.steps.slice(last + 1, step.index + 1)) {
      if (target !== step.target || !patch) continue;
      const [sheet, ...from] = patch;
      const to = [box[0], box[1], from[2], from[3]];
      built.clearRect(...to);
      built.drawImage(capture.sheets[sheet], ...from, ...to);
      if (index % every === 0) {
        const { width, height } = built.canvas;
        this.keyframes[index / every] ??= { target, index, pixels: built.getImageData(0, 0, width, height) };
      }
    }
    this.upTo = step;
    return built.canvas;
  }

  paintHighlight(context, source, step) {
    if (step.draw === null) return;
    const { width, height } = this.canvas;
    // A shade everywhere but on the quads, and then the picture beneath it.
    context.reset();
    for (let quad = step.first; quad < step.stop; quad++) context.fill(this.path(quad));
    context.globalCompositeOperation = "source-out";
    context.fillStyle = "#000a";
    context.fillRect(0, 0, width, height);
    context.globalCompositeOperation = "destination-over";
    context.drawImage(source, 0, 0);
    context.globalCompositeOperation = "source-over";
    this.outline(context, step);
  }

  outline(context, step) {
    const many = step.stop - step.first > 40;
    Object.assign(context, {
      strokeStyle: colour("accent"),
      lineWidth: many ? 0.75 : 2,
      globalAlpha: many ? 0.45 : 1,
    });
    for (let quad = step.first; quad < step.stop; quad++) context.stroke(this.path(quad));
    Object.assign(context, { lineWidth: 1, globalAlpha: 1 });
  }

  paintBatches(context) {
    context.fillStyle = "#0007";
    context.fillRect(0, 0, this.canvas.width, this.canvas.height);
    this.capture.quads.draws.forEach((draw, quad) => {
      const path = this.path(quad);
      Object.assign(context, { fillStyle: batchColour(draw, 0.25), strokeStyle: batchColour(draw, 0.9) });
      context.fill(path);
      context.stroke(path);
    });
  }

  path(quad) {
    const [x, y, acrossX, acrossY, downX, downY] = this.capture.quads.shapes.slice(6 * quad, 6 * quad + 6);
    return new Path2D(`M${x} ${y}l${acrossX} ${acrossY}l${downX} ${downY}l${-acrossX} ${-acrossY}z`);
  }

  /** The topmost sprite under the pointer, of those that the view shows; -1 if there is none. */
  quadAt({ offsetX, offsetY }) {
    const { quads } = this.capture;
    const scale = this.canvas.width / this.canvas.clientWidth;
    const covers = (quad) => this.built.isPointInPath(this.path(quad), offsetX * scale, offsetY * scale);
    const stop = this.view === "So far" ? this.step.stop : quads.sprites.length;
    return quads.sprites.findLastIndex((sprite, quad) => quad < stop && sprite >= 0 && covers(quad));
  }
}

const MEASURES = {
  Time: { parts: (step) => ({ cpu: step.cpu, gpu: step.gpu }), format: ms },
  Pixels: { parts: (step) => ({ gpu: step.pixels }), format: whole },
  Calls: { parts: (step) => ({ cpu: step.callCount - step.redundant, bad: step.redundant }), format: whole },
};
const AXIS = 66;

class Chart {
  constructor(capture, onPick) {
    Object.assign(this, { capture, measure: "Time", span: capture.steps.length, start: 0 });
    this.canvas = h("canvas.chart", {
      onclick: (event) => onPick(this.stepAt(event).index),
      onmousemove: (event) => {
        const step = this.stepAt(event);
        this.canvas.title = `${summary(capture, step)}: calls ${ms(step.cpu)}, GPU ${ms(step.gpu)}`;
      },
    });
    new ResizeObserver(() => this.show()).observe(this.canvas);
  }

  zoom(factor) {
    const { length } = this.capture.steps;
    this.span = Math.min(length, Math.max(8, Math.round(this.span / factor)));
    this.start = -Infinity;
    this.show();
  }

  show(selected = this.selected) {
    const {
      canvas,
      capture: { steps },
      span,
    } = this;
    const { parts, format } = MEASURES[this.measure];
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    this.selected = selected;
    if (!width) return;
    if (selected < this.start || selected >= this.start + span) {
      this.start = Math.max(0, Math.min(steps.length - span, selected - (span >> 1)));
    }
    // Where there are more steps than room, a bar shows the tallest of those that share it.
    const total = (step) => sum(Object.values(parts(step)));
    const each = Math.ceil(span / ((width - AXIS) / 3));
    this.bars = [];
    for (let at = this.start; at < this.start + span; at += each) {
      const group = steps.slice(at, Math.min(at + each, this.start + span));
      this.bars.push(group.reduce((tallest, step) => (total(step) > total(tallest) ? step : tallest)));
    }
    this.pitch = Math.min(90, (width - AXIS) / this.bars.length);
    const most = Math.max(...this.bars.map(total)) || 1;
    const [floor, room] = [height - 16, height - 24];

    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const context = canvas.getContext("2d");
    const colours = Object.fromEntries(
      ["cpu", "gpu", "bad", "clear", "line", "dim"].map((name) => [name, colour(name)]),
    );
    const fill = (style, ...box) => Object.assign(context, { fillStyle: style }).fillRect(...box);
    const write = (text, x, y, textAlign) =>
      Object.assign(context, { fillStyle: colours.dim, textAlign }).fillText(text, x, y);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = "11px system-ui, sans-serif";
    for (const share of [0, 0.5, 1]) {
      fill(colours.line, AXIS, floor - share * room, width, 1);
      write(share ? format(share * most) : "0", AXIS - 8, floor - share * room + 4, "right");
    }
    const barWidth = this.pitch - Math.min(6, this.pitch / 3);
    const marked = AXIS + Math.floor((selected - this.start) / each) * this.pitch;
    fill("#ffd24d30", marked - 2, 0, barWidth + 4, floor);
    fill(colour("accent"), marked - 2, floor + 1, barWidth + 4, 2);
    this.bars.forEach((step, at) => {
      const x = AXIS + at * this.pitch;
      let top = floor;
      for (const [name, value] of Object.entries(parts(step))) {
        const tall = value && Math.max(1, (room * value) / most);
        top -= tall;
        fill(colours[step.draw === null ? "clear" : name], x, top, barWidth, tall);
      }
      if (at % Math.ceil(70 / this.pitch) === 0)
        write(this.start + at * each + 1, x + barWidth / 2, height - 2, "center");
    });
  }

  stepAt({ offsetX }) {
    return this.bars[Math.max(0, Math.min(this.bars.length - 1, Math.floor((offsetX - AXIS) / this.pitch)))];
  }
}
