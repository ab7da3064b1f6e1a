// Files that the player chooses, drops or downloads.
import { writeFile } from "./files.js";
import { report } from "./frames.js";
import { heap } from "./heap.js";
import { tell } from "./screen.js";

const { words } = window.cover;
const MOST_BYTES = 256 * 2 ** 20; // a file is held in memory
const chooser = Object.assign(document.createElement("input"), { type: "file" });
let taken = 0;

async function take(files) {
  for (const file of files) {
    try {
      if (file.size > MOST_BYTES) throw new Error(`${file.name} is over ${MOST_BYTES} bytes`);
      const path = `/tmp/chosen/${++taken}/${file.name}`;
      writeFile(heap.python.FS, path, new Uint8Array(await file.arrayBuffer()));
      report("file", path);
    } catch (error) {
      console.warn(error);
      tell(words.unreadable);
    }
  }
}

export function askForFile(suffixes) {
  Object.assign(chooser, { accept: suffixes, value: "" }).click();
}

export function offerFile(name, address, length) {
  const href = URL.createObjectURL(
    new Blob([heap.bytes(address, length)], { type: "application/octet-stream" }),
  );
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

chooser.onchange = () => take([...chooser.files]);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  take([...event.dataTransfer.files]);
});
