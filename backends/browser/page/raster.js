// Drawings and letters as pixels with straight alpha.
const FAMILY = "Fredoka One";
const BORDER = 2;
const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
let Resvg = null;
let font = null;

export async function startResvg(files, wasm) {
  const library = await import(new URL(files.script, location).href);
  await library.initWasm(wasm);
  Resvg = library.Resvg;
}

export async function loadFont(bytes) {
  font = bytes;
  document.fonts.add(await new FontFace(FAMILY, bytes).load());
}

export function drawSvg(text, lettered) {
  const fonts = { fontBuffers: lettered ? [font] : [], defaultFontFamily: FAMILY, serifFamily: FAMILY };
  const drawing = new Resvg(text, { dpi: 96, font: fonts });
  const image = drawing.render();
  const { width, height, pixels } = image;
  image.free();
  drawing.free();
  for (let at = 3; at < pixels.length; at += 4) {
    const alpha = pixels[at];
    if (alpha === 0 || alpha === 255) continue;
    for (let channel = at - 3; channel < at; channel++)
      pixels[channel] = (pixels[channel] * 255) / alpha + 0.5;
  }
  return { width, height, pixels };
}

// The browser is many times faster than resvg, but opens a picture only in the background.
export function drawSvgLater(text) {
  const job = { done: false, drawn: undefined };
  const image = new Image();
  const finish = () => {
    job.done = true;
    URL.revokeObjectURL(image.src);
  };
  image.onerror = finish;
  image.onload = () => {
    finish();
    const { width, height } = Object.assign(pen.canvas, { width: image.width, height: image.height });
    pen.drawImage(image, 0, 0);
    job.drawn = { width, height, pixels: new Uint8Array(pen.getImageData(0, 0, width, height).data.buffer) };
  };
  image.src = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  return job;
}

function measure(character, size) {
  pen.font = `${size}px "${FAMILY}", sans-serif`;
  return pen.measureText(character);
}

// In ems. Measured large, so that a layout is the same at every density.
export const advance = (character) => measure(character, 256).width / 256;

export function drawGlyph(character, size, stroke) {
  const box = measure(character, size);
  const [left, top, right, bottom] = ["Left", "Ascent", "Right", "Descent"].map((side) =>
    Math.ceil(box[`actualBoundingBox${side}`] + stroke + BORDER),
  );
  const [width, height] = [left + right, top + bottom];
  Object.assign(pen.canvas, { width, height }); // which clears it, and resets the pen
  measure(character, size);
  Object.assign(pen, { fillStyle: "#fff", strokeStyle: "#fff", lineJoin: "round", lineWidth: 2 * stroke });
  if (stroke) pen.strokeText(character, left, top);
  pen.fillText(character, left, top);
  const pixels = new Uint8Array(pen.getImageData(0, 0, width, height).data.buffer);
  for (let at = 0; at < pixels.length; at += 4) pixels.fill(255, at, at + 3);
  return { width, height, pixels, left: -left, top: -top };
}
