// The packed captures, and small helpers for the page. Text only ever enters it as text nodes.

const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const whole = (number) => NUMBERS.format(number);
const ms = (number) => `${number.toFixed(number < 0.1 ? 3 : 2)} ms`;
const percent = (share) => `${Math.round(100 * share)}%`;
const count = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`) || "#888";

function bytes(number) {
  if (number < 1024) return `${number} B`;
  return number < 2 ** 20 ? `${(number / 1024).toFixed(1)} KiB` : `${(number / 2 ** 20).toFixed(1)} MiB`;
}

/** `h("p.dim", "text")`. A plain object among the children sets properties. */
function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  for (const child of children.flat()) {
    if (child?.constructor === Object) Object.assign(element, child);
    else if (child || child === 0) element.append(child);
  }
  return element;
}

const swatch = (background) => h("i.swatch", { style: `background: ${background}` });

function choice(labels, onChoose) {
  const choose = (label) => {
    for (const each of buttons) each.ariaPressed = each.textContent === label;
  };
  const buttons = labels.map((label) =>
    h("button", label, {
      onclick: () => {
        choose(label);
        onChoose(label);
      },
    }),
  );
  choose(labels[0]);
  return h(".choice", buttons);
}

/** Puts `length` rows into `parent`, some at first and more on request. Gives the button for that. */
function paged(parent, length, rowAt, first) {
  let shown = 0;
  const show = (more) => {
    for (const stop = Math.min(length, shown + more); shown < stop; shown++) parent.append(rowAt(shown));
    button.textContent = `Show more of the ${whole(length - shown)} left`;
    button.hidden = shown === length;
  };
  const button = h("button", { onclick: () => show(200) });
  show(first);
  return button;
}

/** Every column but the first holds numbers. */
function table(titles, length, cellsAt, first = 10) {
  const row = (tag, cells) =>
    h(
      "tr",
      cells.map((cell, at) => h(at ? `${tag}.number` : tag, cell)),
    );
  const body = h("tbody");
  const more = paged(body, length, (at) => row("td", cellsAt(at)), first);
  return [h("table", h("thead", row("th", titles)), body), more];
}

async function picture(address) {
  const image = new Image();
  image.src = address;
  await image.decode();
  return createImageBitmap(image);
}

async function unpack(packed) {
  const { values, quads } = packed;
  let draws = 0;
  let quad = 0;
  const steps = packed.steps.map((step, index) => {
    const shared = Object.fromEntries(packed.keys.map((key, at) => [key, values[step.shared[at]]]));
    const draw = shared.cause ? draws++ : null;
    const first = quad;
    while (draw !== null && quads.draws[quad] === draw) quad++;
    const calls = step.calls.map((call) => values[call]);
    const [left, top, right, bottom] = step.box;
    return {
      ...step,
      ...shared,
      index,
      draw,
      calls,
      first,
      stop: quad,
      sprites: quads.sprites[first] >= 0 ? quad - first : 0,
      pixels: draw === null ? (right - left) * (bottom - top) : sum(quads.pixels.slice(first, quad)),
      callCount: sum(calls.map((call) => call.count)),
      redundant: sum(calls.map((call) => call.redundant * call.count)),
    };
  });
  const all = (addresses) => Promise.all(addresses.map(picture));
  const grounds = await all(Object.values(packed.grounds));
  return {
    ...packed,
    steps,
    draws: steps.filter((step) => step.draw !== null),
    sheets: await all(packed.sheets),
    grounds: new Map(Object.keys(packed.grounds).map((name, at) => [name, grounds[at]])),
    final: await picture(packed.final),
    heat: await picture(packed.heat),
    thumbnails: { ...packed.thumbnails, sheets: await all(packed.thumbnails.sheets) },
  };
}

function namedImage(capture, index) {
  const [sheet, left, top, width, height] = capture.thumbnails.places[index];
  const side = Math.max(width, height);
  const canvas = h("canvas.thumbnail", { width: side, height: side });
  const place = [(side - width) / 2, (side - height) / 2, width, height];
  canvas.getContext("2d").drawImage(capture.thumbnails.sheets[sheet], left, top, width, height, ...place);
  return [canvas, capture.facts.images[index].name];
}

function summary(capture, step) {
  if (step.draw === null) return "clear";
  if (step.sprites === 1) return capture.facts.images[capture.quads.images[step.first]].name;
  return step.stop > step.first && !step.sprites ? `copy ${step.textures[0]}` : count(step.sprites, "sprite");
}
