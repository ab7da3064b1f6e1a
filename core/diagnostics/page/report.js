// Lays out the report: one column for each capture.

const ROW = 24;
const PARTS = { rules: "Rules", views: "Views", backend: "Backend", gpu: "GPU", present: "Present" };
const frameMs = (facts) => sum(Object.keys(PARTS).map((part) => facts.frame_ms[part] ?? 0));
const FIGURES = [
  ["Sprites", (facts) => facts.sprites, whole],
  ["Draws", (facts) => facts.draw_calls, whole],
  ["Texture binds", (facts) => facts.texture_binds, whole],
  ["State changes", (facts) => facts.state_changes, whole],
  ["Driver calls", (facts) => facts.driver_calls, whole],
  ["Redundant calls", (facts) => (facts.recorded ? facts.redundant_calls : NaN), whole],
  ["Uploaded", (facts) => facts.uploaded_bytes, bytes],
  ["Overdraw", (facts) => facts.overdraw, (times) => `${times.toFixed(2)}×`],
];
const shown = (value, format) => (Number.isNaN(value) ? "–" : format(value));

function heading(facts) {
  const notes = [
    facts.driver,
    facts.gl,
    facts.size.join("×"),
    facts.culled && `${whole(facts.culled)} culled`,
  ];
  notes.push(facts.off.length && `off: ${facts.off.join(", ")}`);
  notes.push(facts.overrides.length && `overrides: ${facts.overrides.join(", ")}`);
  return h(
    "header.row",
    h("h1", facts.title),
    h("span.badge", facts.backend),
    h("span.dim", notes.filter(Boolean).join(" · ")),
  );
}

function timeSplit(facts) {
  const parts = Object.keys(PARTS).filter((part) => part in facts.frame_ms);
  return (
    parts.length > 0 &&
    h(
      ".card",
      h(
        ".row",
        h("h2", "The frames before, unrecorded"),
        h("b", ms(frameMs(facts))),
        h("span.push"),
        parts.map((part) =>
          h("span", swatch(colour(part)), `${PARTS[part]} `, h("span.dim", ms(facts.frame_ms[part]))),
        ),
      ),
      h(
        ".split",
        parts.map((part) =>
          h("i", {
            style: `flex: ${(100 * facts.frame_ms[part]) / frameMs(facts)}; background: ${colour(part)}`,
          }),
        ),
      ),
    )
  );
}

function callLog(calls) {
  const log = h("");
  const more = paged(
    log,
    calls.length,
    (at) => {
      const { call, count: times, redundant } = calls[at];
      const notes = [times > 1 && `${times} calls`, redundant && "redundant"].filter(Boolean).join(", ");
      return h(redundant ? ".call.redundant" : ".call", h("small", notes), call);
    },
    100,
  );
  return [log, more];
}

function spriteTable(capture, first, stop) {
  const { quads } = capture;
  return table(
    ["Image", "Sprite", "Centre", "Pixels"],
    stop - first,
    (at) => {
      const quad = first + at;
      const [x, y, acrossX, acrossY, downX, downY] = quads.shapes.slice(6 * quad, 6 * quad + 6);
      const centre = `${Math.round(x + (acrossX + downX) / 2)}, ${Math.round(y + (acrossY + downY) / 2)}`;
      return [
        namedImage(capture, quads.images[quad]),
        quads.sprites[quad],
        centre,
        whole(quads.pixels[quad]),
      ];
    },
    5,
  );
}

function detail(capture, step, quad) {
  const { state, draw } = step;
  const avoidable = capture.facts.waste.some((item) => item.kind === step.cause);
  const settings = {
    Target: step.target,
    Shader: step.shader,
    Textures: step.textures?.join(", "),
    Blending: draw !== null && (state.blending ? "premultiplied alpha" : "off"),
    Filter: state.filter,
    Viewport: state.viewport.join(", "),
    Scissor: state.scissor?.join(", ") ?? "off",
    Uniforms: Object.entries(state.uniforms ?? {})
      .map(([name, value]) => `${name} = ${value}`)
      .join("; "),
  };
  return [
    h(
      ".row",
      h("h1", `Step ${whole(step.index + 1)}`),
      h("span.badge", draw === null ? "clear" : `draw ${whole(draw + 1)} of ${whole(capture.draws.length)}`),
      h("span.dim", `calls ${ms(step.cpu)} · GPU ${ms(step.gpu)} · ${count(step.pixels, "pixel")}`),
    ),
    draw !== null &&
      h(
        avoidable ? ".notice.reason" : ".notice.reason.fine",
        h("p", h("b", "Why a new draw: "), step.reason),
        h("p", h("b", "Remedy: "), step.remedy),
      ),
    quad >= 0 && [h("h2", "Picked"), ...spriteTable(capture, quad, quad + 1)],
    step.sprites > 0 && [
      h("h2", count(step.sprites, "sprite")),
      ...spriteTable(capture, step.first, step.stop),
    ],
    h("h2", "State"),
    h(
      "dl",
      Object.entries(settings).flatMap(([name, value]) => (value ? [h("dt", name), h("dd", value)] : [])),
    ),
    h("h2", `${count(step.callCount, "call")}, ${whole(step.redundant)} redundant`),
    callLog(step.calls),
    step === capture.steps.at(-1) &&
      capture.facts.last_calls.length > 0 && [h("h2", "And after it"), ...callLog(capture.facts.last_calls)],
  ]
    .flat()
    .filter(Boolean);
}

/** Only the rows in view exist, so that any number of steps scrolls alike. */
function stepList(capture, select) {
  const { steps } = capture;
  const rows = h("", { style: `height: ${ROW * steps.length}px` });
  const element = h(".list", rows, { role: "listbox", onscroll: () => fill() });
  let selected = 0;
  const fill = () => {
    const first = Math.floor(element.scrollTop / ROW);
    rows.replaceChildren(
      ...steps.slice(first, first + 60).map((step) =>
        h(
          ".step",
          {
            role: "option",
            style: `top: ${ROW * step.index}px`,
            ariaSelected: step.index === selected,
            onclick: () => select(step.index),
          },
          h("span.dim", step.index + 1),
          h("span", summary(capture, step)),
          h("span.dim", (step.cpu + step.gpu).toFixed(2)),
        ),
      ),
    );
  };
  const show = (index) => {
    selected = index;
    const top = ROW * index;
    if (top < element.scrollTop || top + ROW > element.scrollTop + element.clientHeight)
      element.scrollTop = top - element.clientHeight / 2;
    fill();
  };
  return { element, show };
}

function stageCard(capture, stage) {
  const { facts, steps } = capture;
  const caption = h("p.dim");
  const explain = () =>
    caption.replaceChildren(
      ...{
        "So far": [
          `The ${stage.step?.target} after this step${capture.lossy ? ", compressed" : ""}. Click a sprite to find its draw.`,
          stage.step?.pixels && !stage.step.patch
            ? " The frame was too large to keep the pixels of steps this late."
            : "",
        ],
        Final: [
          "The finished frame.",
          facts.dirty_rectangles
            ? ` ${count(facts.dirty_rectangles.length, "dirty rectangle")} redrawn.`
            : "",
        ],
        Overdraw: [
          "Times drawn:",
          ...Object.entries(capture.heatColours).map(([times, hex]) =>
            h("span", "\u2003", swatch(`#${hex}`), times),
          ),
        ],
        Batches: ["Each draw has a colour of its own."],
      }[stage.view],
    );
  const views = steps.length ? ["So far", "Final", "Overdraw", "Batches"] : ["Final", "Overdraw"];
  const element = h(
    ".card",
    h(
      ".row",
      choice(views, (view) => {
        Object.assign(stage, { view }).show();
        explain();
      }),
      steps.length > 0 &&
        h(
          "label.push",
          h("input", {
            type: "checkbox",
            checked: true,
            onchange: ({ target }) => Object.assign(stage, { highlight: target.checked }).show(),
          }),
          " Highlight",
        ),
    ),
    stage.canvas,
    caption,
  );
  return { element, explain };
}

/** The chart, the list, the picture and the detail, which all follow one selected step. */
function workbench(capture) {
  const { facts, steps, quads } = capture;
  const stage = new Stage(
    capture,
    (quad) => quad >= 0 && steps.length && select(capture.draws[quads.draws[quad]].index, quad),
  );
  const pictured = stageCard(capture, stage);
  if (!steps.length) {
    const why = facts.recorded
      ? "Nothing changed since the frame before, so nothing was drawn."
      : facts.timing;
    return {
      elements: [h("p.notice", why), h(".bench.short", pictured.element)],
      start: () => {
        stage.show();
        pictured.explain();
      },
    };
  }
  const select = (wanted, quad = -1) => {
    const index = Math.max(0, Math.min(steps.length - 1, Math.round(wanted) || 0));
    slider.value = number.value = index + 1;
    stage.show(steps[index], quad);
    pictured.explain();
    chart.show(index);
    list.show(index);
    details.replaceChildren(...detail(capture, steps[index], quad));
  };
  const chart = new Chart(capture, select);
  const list = stepList(capture, select);
  const details = h(".card.detail");
  const [slider, number] = ["range", "number"].map((type) =>
    h("input", {
      type,
      min: 1,
      max: steps.length,
      ariaLabel: "Step",
      oninput: ({ target }) => target.value && select(target.value - 1),
    }),
  );
  const button = (label, title, onclick) => h("button", label, { title, onclick });
  const move = (by) => select(stage.step.index + by);
  const legend = { cpu: "Calls", gpu: "GPU", clear: "Clear", bad: "Redundant" };
  const chartCard = h(
    ".card",
    h(
      ".row",
      h("h2", "Draws and clears"),
      choice(Object.keys(MEASURES), (measure) => Object.assign(chart, { measure }).show()),
      h(
        ".choice",
        button("−", "Zoom out", () => chart.zoom(1 / 4)),
        button("+", "Zoom in", () => chart.zoom(4)),
      ),
      h("span.push"),
      Object.entries(legend).map(([name, label]) => h("span.dim", swatch(colour(name)), label)),
    ),
    chart.canvas,
    h(
      ".row",
      h(
        ".choice",
        button("‹", "Previous step", () => move(-1)),
        button("›", "Next step", () => move(1)),
      ),
      slider,
      number,
      h("span.dim", `of ${whole(steps.length)}`),
    ),
    h("p.dim", `${facts.timing} Each step is timed alone, which makes small ones look dearer than they are.`),
  );
  const listCard = h(".card.steps", h(".row", h("h2", "Steps"), h("span.dim.push", "ms")), list.element);
  const slowest = steps.reduce((most, step) => (step.cpu + step.gpu > most.cpu + most.gpu ? step : most));
  return {
    elements: [chartCard, h(".bench", listCard, pictured.element, details)],
    start: () => select(slowest.index),
    select: (index) => {
      select(index);
      chartCard.scrollIntoView();
    },
    move,
  };
}

function stores(capture) {
  const { images, textures, texture_bytes, filled_pixels } = capture.facts;
  const unshown = textures.length - capture.pages.length;
  return h(
    ".stores",
    h(
      ".card.images",
      h("h2", `${count(images.length, "image")}, by pixels filled`),
      table(["Image", "Size", "Sprites", "Pixels", "Share", "Clear"], images.length, (at) => {
        const { size, sprites, pixels, clear_pixels } = images[at];
        const shares = [pixels / (filled_pixels || 1), clear_pixels / (pixels || 1)].map(percent);
        return [namedImage(capture, at), size.join("×"), whole(sprites), whole(pixels), ...shares];
      }),
    ),
    textures.length > 0 &&
      h(
        ".card",
        h("h2", `${count(textures.length, "texture")}, ${bytes(texture_bytes)}`),
        h(
          textures.length > 4 ? ".pages.many" : ".pages",
          capture.pages.map((src, at) =>
            h(
              "figure",
              h("img", { src, alt: "" }),
              h(
                "figcaption",
                textures[at].name,
                h(".dim", `${textures[at].size.join("×")}, ${percent(textures[at].occupancy)} full`),
              ),
            ),
          ),
        ),
        unshown > 0 && h("p.dim", `And ${whole(unshown)} more, none larger.`),
      ),
  );
}

function wasteList({ waste, recorded }, select) {
  return h(
    "section.card",
    h(
      ".row",
      h("h2", "Waste, worst first"),
      recorded && h("span.dim", "Times are estimates, and the kinds overlap."),
    ),
    !waste.length && h("p", "None found."),
    waste.map((item, at) =>
      h(
        ".waste",
        h("b.dim", at + 1),
        h(
          "",
          recorded && [
            h("b", ms(item.ms)),
            h(".meter", { style: `width: ${percent(item.ms / (waste[0].ms || 1))}` }),
          ],
        ),
        h(
          "",
          h("p", item.what),
          item.worst.length > 0 && h("p.dim", `Most of all: ${item.worst.join(", ")}`),
          h("p.good", item.remedy),
        ),
        "step" in item && h("button", "Show the first", { onclick: () => select(item.step) }),
      ),
    ),
  );
}

function comparison([one, other]) {
  const figures = [["Frame", (facts) => frameMs(facts) || NaN, ms], ...FIGURES];
  const row = ({ facts }) => [
    `${facts.backend}: ${facts.title}`,
    ...figures.map(([, of, format]) => shown(of(facts), format)),
  ];
  const changes = figures.map(([, of]) => {
    const [from, to] = [of(other.facts), of(one.facts)]; // the other is what it is compared with
    if (!(from < to || from > to)) return h("span.dim", from === to ? "same" : "–");
    const ratio = Math.max(from, to) / Math.min(from, to);
    const times = ratio < 10 ? ratio.toFixed(2) : whole(ratio);
    return to < from
      ? h("b.good", to ? `${times}× less` : "none")
      : h("b.bad", from ? `${times}× more` : "more");
  });
  const rows = [row(one), row(other), ["The first against the second", ...changes]];
  return h(
    "section.card.comparison",
    table(["Capture", ...figures.map(([name]) => name)], 3, (at) => rows[at]),
  );
}

Promise.all(JSON.parse(document.getElementById("captures").textContent).map(unpack)).then((captures) => {
  const main = document.querySelector("main");
  const benches = captures.map(workbench);
  let active = benches[0];
  document.title = captures.map(({ facts }) => `${facts.title} on ${facts.backend}`).join(" against ");
  if (captures.length > 1) Object.assign(main, { className: "two" }).append(comparison(captures));
  captures.forEach((capture, at) => {
    const { facts } = capture;
    const tiles = FIGURES.map(([name, of, format]) =>
      h(".card", h("span.dim", name), h("b", shown(of(facts), format))),
    );
    main.append(
      h(
        "article.capture",
        { onpointerdown: () => (active = benches[at]) },
        heading(facts),
        captures.length === 1 && h(".tiles", tiles),
        timeSplit(facts),
        benches[at].elements,
        stores(capture),
        wasteList(facts, benches[at].select),
      ),
    );
    benches[at].start();
  });
  document.onkeydown = ({ key, target }) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by && target.tagName !== "INPUT") active.move?.(by);
  };
});
