// The canvas's size and visibility, full screen, and the tips that the page shows over it.
import { report, suspend } from "./frames.js";

const { site, words, element, stop } = window.cover;
const canvas = element("canvas");
const RESTORE_MS = 10_000;
const TIP_MS = 7000;
const MOST_PIXELS = 3840 * 2160;

let lost = false;
let restored = false;
let fullscreenDue = false;
let tipTimer = 0;

export function fitCanvas() {
  const { width, height } = canvas.getBoundingClientRect();
  const ratio = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
  const size = [width, height].map((side) => Math.max(1, Math.round(side * ratio)));
  if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size; // this clears it
  const style = getComputedStyle(element("safe-area"));
  const insets = ["Left", "Top", "Right", "Bottom"].map(
    (side) => Number.parseFloat(style[`padding${side}`]) * ratio,
  );
  return [...size, ...insets, ratio, Boolean(document.fullscreenElement)];
}

export function setTitle(title) {
  document.title = title;
}

// Whether it is, or is about to be. A browser grants it only soon after a tap, so it may wait for the next.
export function setFullscreen(wanted) {
  fullscreenDue = false;
  if (!document.fullscreenEnabled) return false;
  if (wanted) {
    document.documentElement.requestFullscreen({ navigationUI: "hide" }).then(
      () => site.landscape && window.screen.orientation?.lock?.("landscape").catch(() => {}),
      () => {
        fullscreenDue = true;
        report("resize");
      },
    );
  } else if (document.fullscreenElement) document.exitFullscreen();
  return wanted;
}

export function takeRestored() {
  const was = restored;
  restored = false;
  return was;
}

export function tell(text) {
  element("tip").textContent = text;
  element("tip").hidden = !text;
  clearTimeout(tipTimer);
  tipTimer = setTimeout(() => {
    element("tip").hidden = element("fullscreen").hidden = true;
  }, TIP_MS);
}

export function offerTips() {
  const fills = document.fullscreenElement || matchMedia("(display-mode: fullscreen)").matches;
  element("fullscreen").hidden = Boolean(fills) || !document.fullscreenEnabled;
  tell(
    site.landscape && matchMedia("(orientation: portrait) and (pointer: coarse)").matches ? words.turn : "",
  );
}

function followRatio() {
  report("resize");
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followRatio, { once: true });
}

const followVisibility = () => suspend(lost || document.hidden);

followRatio();
new ResizeObserver(() => report("resize")).observe(element("safe-area"));
window.screen.orientation?.addEventListener("change", () => {
  report("resize"); // half a turn moves the notch, and changes no size
  if (document.body.dataset.backend) offerTips();
});
document.addEventListener("fullscreenchange", () => report("resize"));
document.addEventListener("visibilitychange", followVisibility);
addEventListener("pagehide", () => suspend(true));
addEventListener("pageshow", followVisibility);
addEventListener("focus", () => report("window", "focused"));
addEventListener("blur", () => report("window", "unfocused"));
canvas.addEventListener("pointerup", () => fullscreenDue && setFullscreen(true));
canvas.addEventListener("webglcontextlost", (event) => {
  event.preventDefault(); // or it is never given back
  lost = true;
  setTimeout(() => lost && !document.hidden && stop(words.failed, words.no_webgl), RESTORE_MS);
  followVisibility();
});
canvas.addEventListener("webglcontextrestored", () => {
  [lost, restored] = [false, true];
  followVisibility();
  report("window", "exposed");
});
element("fullscreen").onclick = () => {
  element("fullscreen").hidden = true;
  setFullscreen(true);
};
// Once the player has begun, the offer would lie over the buttons of later screens.
canvas.addEventListener("pointerup", () => {
  element("fullscreen").hidden = true;
});
