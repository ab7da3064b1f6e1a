// Calls Python's frames, and holds the events that it has yet to take.
const { words, stop } = window.cover;
const PAD_POLL_MS = 30;

const reports = [];
const pollers = new Set();
let frame = null;
let request = 0;
let timer = 0;
let last = 0;
let suspended = false;

function step(now) {
  cancelAnimationFrame(request);
  clearTimeout(timer);
  request = 0;
  const rest = frame(last ? (now - last) / 1000 : 0);
  last = rest ? 0 : now;
  if (rest < 0) {
    frame = null;
    stop(words.ended);
  } else if (!rest || reports.length) wake();
  else timer = setTimeout(wake, pollers.size ? Math.min(1000 * rest, PAD_POLL_MS) : 1000 * rest);
}

function wake() {
  if (frame && !request && !suspended) request = requestAnimationFrame(step);
}

export function run(callback) {
  frame = callback;
  wake();
}

export const running = () => Boolean(frame);

export function report(...event) {
  reports.push(event);
  wake();
}

export const hasReports = () => reports.length > 0;

// For what has no events of its own.
export function poll(poller, wanted) {
  if (wanted) pollers.add(poller);
  else pollers.delete(poller);
}

export function takeEvents() {
  for (const poller of pollers) poller();
  return reports.length ? JSON.stringify(reports.splice(0)) : "";
}

// A hidden page gets no more frames and may be killed, so one is run at once, in which a game can save.
export function suspend(wanted) {
  if (wanted === suspended) return;
  suspended = wanted;
  report("window", wanted ? "hidden" : "shown");
  last = 0;
  if (wanted && frame) step(0);
}
