// Loads Python and the site's files, and gives Python the page as the module `pvz_page`.
import * as dialogs from "./dialogs.js";
import { download, installFiles, readPack } from "./files.js";
import * as frames from "./frames.js";
import { heap } from "./heap.js";
import * as input from "./input.js";
import { keepFolders, openArchive } from "./keeping.js";
import * as raster from "./raster.js";
import * as screen from "./screen.js";
import * as sound from "./sound.js";
import * as storage from "./storage.js";
import * as webgl from "./webgl.js";

const { site, words, element, stop, followLanguage } = window.cover;
const DOWNLOAD_SHARE = 0.7;

const painted = () => new Promise((resolve) => setTimeout(resolve, 20));

function advance(share) {
  element("progress").value = Math.max(element("progress").value, share);
}

async function loadAll() {
  const total = Object.values(site.sizes).reduce((sum, size) => sum + size);
  let loaded = 0;
  const get = (name) =>
    download(name, (bytes) => {
      loaded += bytes;
      advance((DOWNLOAD_SHARE * loaded) / total);
    });
  // Pyodide fetches its own parts, and reports neither progress nor failure. So it is handed these.
  const ours = new Map(site.runtime.parts.map((name) => [new URL(name, location).href, get(name)]));
  const packs = Promise.all(site.packs.map((name) => get(name).then(readPack)));
  const resvg = get(site.resvg.wasm).then((response) => raster.startResvg(site.resvg, response));
  const failure = Promise.all([...ours.values()].map(async (each) => (await each).clone().arrayBuffer()));
  const plainFetch = window.fetch;
  window.fetch = (address, options) => ours.get(String(address)) ?? plainFetch(address, options);
  const indexURL = new URL(site.runtime.folder, location).href;
  const scripts = Promise.all([import(`${indexURL}pyodide.js`), import(`${indexURL}module.js`)]);
  const python = scripts.then(([{ loadPyodide }, module]) =>
    loadPyodide({
      indexURL,
      createPyodideModule: module.default,
      lockFileContents: site.runtime.lock,
      env: site.environment,
    }),
  );
  const loads = await Promise.all([python, packs, openArchive(), resvg, failure]);
  window.fetch = plainFetch;
  return loads;
}

function shown(backend) {
  const first = !document.body.dataset.backend;
  document.body.dataset.backend = backend;
  if (!first) return;
  performance.mark("shown");
  element("cover").hidden = true;
  screen.offerTips();
  // Last, so that storing the whole site holds nothing up. Without HTTPS there is no worker.
  navigator.serviceWorker?.register("worker.js").catch(console.warn);
}

export async function start() {
  const [python, packs, archive] = await loadAll();
  window.pyodide = heap.python = python;
  installFiles(python.FS, packs, site.later);
  await Promise.all([
    storage.openStorage(archive),
    keepFolders(archive, python.FS, site.kept),
    raster.loadFont(python.FS.readFile(site.font)),
    sound.decodeFiles(python.FS),
  ]);
  python.registerJsModule("pvz_page", {
    ...dialogs,
    ...frames,
    ...input,
    ...raster,
    ...screen,
    ...sound,
    ...storage,
    ...webgl,
    rasteriserVersion: site.resvg.wasm,
    askedBackend: new URLSearchParams(location.search).get("backend") ?? "",
    languages: () => navigator.languages,
    followLanguage,
    reducedMotion: () => matchMedia("(prefers-reduced-motion: reduce)").matches,
    fail: (details) => stop(words.failed, details),
    finish: (details) => stop(words.ended, details),
    shown,
  });
  element("message").textContent = words.starting;
  performance.mark("loaded");
  await painted();
  // Python's start is in steps, between which the bar can move.
  for (const share of python
    .pyimport("pvz.backends.browser.boot")
    .steps(JSON.stringify(site.start), location.search)) {
    advance(DOWNLOAD_SHARE + (1 - DOWNLOAD_SHARE) * share);
    await painted();
  }
}
