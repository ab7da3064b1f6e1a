// Blobs and claims. They are in localStorage, the one store that is written before a call returns.
// That holds some 5 MB, so the replays, which pile up for good, move on to the archive at a later start.
import { SITE } from "./keeping.js";

const BLOB = `${SITE} blob `;
const CLAIM = `${SITE} claim `;
const TAB = `${SITE} tab ${Math.random()}`;
const ARCHIVED = "replays/";

let local = null;
let archive = null;
let archived = new Map();

const names = (prefix) =>
  Object.keys(local ?? {})
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));

function dropClaims(isGone) {
  for (const name of names(CLAIM)) if (isGone(local.getItem(CLAIM + name))) local.removeItem(CLAIM + name);
}

// Each tab holds a lock in its own name, which the browser frees however the tab ends.
function outlive(tab) {
  navigator.locks?.request(tab, { mode: "shared" }, () => dropClaims((holder) => holder === tab));
}

async function otherTabs() {
  await new Promise((held) => navigator.locks.request(TAB, () => new Promise(held)));
  const { held } = await navigator.locks.query();
  const tabs = held.filter(
    ({ name, mode }) => name.startsWith(`${SITE} tab `) && name !== TAB && mode === "exclusive",
  );
  return tabs.map(({ name }) => name);
}

export async function openStorage(opened) {
  archive = opened;
  try {
    local = localStorage;
  } catch {
    return; // refused: each write says so
  }
  const others = navigator.locks && (await otherTabs()); // without HTTPS there are no locks
  if (others) dropClaims((holder) => !others.includes(holder));
  others?.forEach(outlive);
  addEventListener("storage", ({ key, newValue }) => key?.startsWith(CLAIM) && newValue && outlive(newValue));
  if (!others) addEventListener("pagehide", () => dropClaims((holder) => holder === TAB));
  // Another tab has read the archive already, and would miss whatever moved.
  if (!others?.length) {
    const moving = names(BLOB + ARCHIVED).map((name) => [
      ARCHIVED + name,
      local.getItem(BLOB + ARCHIVED + name),
    ]);
    if (await archive.change(moving)) for (const [name] of moving) local.removeItem(BLOB + name);
  }
  archived = await archive.read(ARCHIVED);
}

export const readBlob = (name) => local?.getItem(BLOB + name) ?? archived.get(name);

export function listBlobs(prefix) {
  const all = new Set([...names(BLOB), ...archived.keys()]);
  return [...all]
    .filter((name) => name.startsWith(prefix))
    .map((name) => [name, /^\d+/.exec(readBlob(name))?.[0] ?? 0]);
}

// Names and values by turns. Gives what went wrong, if anything.
export function writeBlobs(...parts) {
  if (!local) return "refused";
  const undo = [];
  try {
    for (let at = 0; at < parts.length; at += 2) {
      const [key, old] = [BLOB + parts[at], local.getItem(BLOB + parts[at])];
      local.setItem(key, parts[at + 1]);
      undo.unshift(() => (old === null ? local.removeItem(key) : local.setItem(key, old)));
    }
  } catch (error) {
    for (const step of undo) step();
    return error.name === "QuotaExceededError" ? "full" : "refused";
  }
  return "";
}

export function deleteBlob(name) {
  local?.removeItem(BLOB + name);
  if (archived.delete(name)) archive.change([[name, undefined]]);
}

export function claim(name) {
  if (local?.getItem(CLAIM + name)) return false;
  try {
    local.setItem(CLAIM + name, TAB);
  } catch {
    // The write that follows fails too, and says why.
  }
  return true;
}

export function release(name) {
  if (local?.getItem(CLAIM + name) === TAB) local.removeItem(CLAIM + name);
}
