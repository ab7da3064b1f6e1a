// Drawings as pixels with straight alpha.
const FAMILY = "Fredoka One";
const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
let Resvg = null;
let font = null;

export async function startResvg(files, wasm) {
  const library = await import(new URL(files.script, location).href);
  await library.initWasm(wasm);
  Resvg = library.Resvg;
}

export function loadFont(bytes) {
  font = bytes;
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
