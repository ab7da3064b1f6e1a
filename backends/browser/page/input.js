// Reports pointers, keys, typing and gamepads. inputs.py names them.
import { hasReports, poll, report, running } from "./frames.js";

const { element } = window.cover;
const canvas = element("canvas");
const field = element("text");
const BUTTONS = { 1: "left", 2: "right", 4: "middle" };
const WHEEL_NOTCH = [100, 3, 1]; // in pixels, lines and pages
const PAD_BUTTONS = 17;
const PAD_AXES = 4;

const pointers = new Map(); // those that are down
const heldKeys = new Set();
const pads = new Map();
let layout = null;
let typed = "";
let composing = false;

function point(event, action, button = null, id = 0, scroll = 0) {
  const x = (event.clientX * canvas.width) / canvas.clientWidth;
  const y = (event.clientY * canvas.height) / canvas.clientHeight;
  report("pointer", action, x, y, button, scroll, id, event.pointerType || "mouse");
}

function freeId(event) {
  const taken = [...pointers.values()].map((each) => each.id);
  let id = 1;
  while (taken.includes(id)) id++;
  return event.pointerType === "mouse" ? 0 : id;
}

// A second button of the mouse comes as a move, so presses are told from the set of buttons.
function followPointer(event) {
  if (event.type === "pointerdown") {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, { id: freeId(event), buttons: 0, at: event });
    field.classList.toggle("touched", event.pointerType !== "mouse");
  }
  const pointer = pointers.get(event.pointerId);
  if (!pointer) {
    if (event.type === "pointermove" && event.pointerType === "mouse") point(event, "move");
    return;
  }
  const ended = event.type === "pointerup" || event.type === "pointercancel";
  const buttons = ended ? 0 : pointer.id ? 1 : event.buttons;
  if (event.type !== "pointercancel") pointer.at = event; // which has no position
  if (buttons === pointer.buttons) point(event, "move", null, pointer.id);
  for (const [bit, name] of Object.entries(BUTTONS)) {
    if ((buttons ^ pointer.buttons) & bit)
      point(pointer.at, buttons & bit ? "press" : "release", name, pointer.id);
  }
  pointer.buttons = buttons;
  if (ended) pointers.delete(event.pointerId);
  if (ended && !field.hidden) field.focus(); // iOS shows its keyboard only during a tap
}

function key(code, pressed, symbol = "", modifiers = []) {
  if (pressed) heldKeys.add(code);
  else heldKeys.delete(code);
  report("key", code, symbol, pressed, modifiers);
}

function releaseKeys() {
  for (const code of heldKeys) key(code, false);
}

function followKey(event) {
  const pressed = event.type === "keydown";
  const code = event.code || (event.key === "Enter" ? "Enter" : ""); // a phone's keyboard gives no codes
  const editing = event.target === field;
  // The field itself reports what is typed in it, and rubbed out.
  if (!running() || !code || (pressed && (event.isComposing || (editing && code === "Backspace")))) return;
  const modifiers = ["shift", "ctrl", "alt"].filter((name) => event[`${name}Key`]);
  const plain = /^[a-z]$/i.test(event.key) || !(event.shiftKey || event.altKey);
  key(code, pressed, layout?.get(code) ?? (plain ? event.key : ""), modifiers);
  if (!pressed && event.key === "Meta") releaseKeys(); // macOS reports no release while it is down
  const shortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (pressed && !editing && !shortcut && [...event.key].length === 1) report("text", event.key);
  if (!shortcut && !["F5", "F12"].includes(code) && (!editing || code === "Tab")) event.preventDefault();
}

// Keyboards that guess words rewrite what they typed, so the game is told the difference.
function followField() {
  const [before, after] = [[...typed], [...field.value]];
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  for (const _ of before.slice(same)) {
    key("Backspace", true);
    key("Backspace", false);
  }
  if (same < after.length) report("text", after.slice(same).join(""));
  typed = field.value;
}

export function editText(text) {
  const opening = field.hidden;
  field.hidden = text === undefined;
  if (field.hidden) composing = false;
  else if (opening || (text !== field.value && !composing && !hasReports())) field.value = typed = text;
  if (opening && !field.hidden) field.focus();
}

function followPads() {
  const present = new Map();
  for (const pad of navigator.getGamepads()) {
    if (!pad?.connected) continue;
    const buttons = Array.from({ length: PAD_BUTTONS }, (_, index) => pad.buttons[index]?.value ?? 0);
    present.set(pad.index, [...buttons, ...pad.axes.slice(0, PAD_AXES)]);
    if (!pads.has(pad.index)) report("pad", "connect", pad.index);
  }
  for (const id of new Set([...pads.keys(), ...present.keys()])) {
    for (let index = 0; index < PAD_BUTTONS + PAD_AXES; index++) {
      const [was, now] = [pads, present].map((each) => each.get(id)?.[index] ?? 0);
      if (now !== was) report("control", id, index, now);
    }
    if (present.has(id)) pads.set(id, present.get(id));
    else if (pads.delete(id)) report("pad", "disconnect", id);
  }
  poll(followPads, pads.size > 0);
}

for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
  canvas.addEventListener(type, followPointer);
}
// No menu, no magnifier, no zoom, and no focus taken from the text field.
for (const type of ["contextmenu", "touchstart", "touchend", "wheel"]) {
  canvas.addEventListener(type, (event) => event.preventDefault(), { passive: false });
}
canvas.addEventListener("mousedown", (event) => field.hidden || event.preventDefault());
canvas.addEventListener("wheel", (event) =>
  point(event, "scroll", null, 0, -event.deltaY / WHEEL_NOTCH[event.deltaMode]),
);
addEventListener("keydown", followKey);
addEventListener("keyup", followKey);
addEventListener("blur", releaseKeys);
addEventListener("gamepadconnected", followPads);
field.addEventListener("input", followField);
for (const type of ["compositionstart", "compositionend"]) {
  field.addEventListener(type, () => {
    composing = type === "compositionstart";
  });
}
navigator.keyboard?.getLayoutMap().then((map) => {
  layout = map;
}, console.warn);
