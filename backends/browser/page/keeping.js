// The archive, which is IndexedDB, and the folders of Python's file system that last in it.
import { writeFile } from "./files.js";
import { tell } from "./screen.js";

const { words } = window.cover;
export const SITE = `pvz ${new URL(".", location).pathname}`; // a host may serve several
const SCAN_MS = 2000;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

async function openDatabase() {
  const request = indexedDB.open(SITE);
  request.onupgradeneeded = () => request.result.createObjectStore("things");
  return result(request);
}

// Where it is refused, it is empty and takes no change.
export async function openArchive() {
  const database = await openDatabase().catch(console.warn);
  return {
    async read(prefix) {
      if (!database) return new Map();
      const things = database.transaction("things").objectStore("things");
      const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
      const [keys, values] = await Promise.all([things.getAllKeys(range), things.getAll(range)].map(result));
      return new Map(keys.map((key, index) => [key, values[index]]));
    },
    // All of the changes or none. A key without a value is deleted.
    async change(changes) {
      try {
        const transaction = database.transaction("things", "readwrite", { durability: "strict" });
        const things = transaction.objectStore("things");
        for (const [key, value] of changes) value === undefined ? things.delete(key) : things.put(value, key);
        await result(transaction);
        return true;
      } catch {
        return !changes.length;
      }
    },
  };
}

function* filesUnder(node, path) {
  for (const [name, child] of Object.entries(node.contents)) {
    if (child.usedBytes === undefined) yield* filesUnder(child, `${path}/${name}`);
    else yield [`${path}/${name}`, child];
  }
}

// A folder with a limit is a cache, of which the oldest files go. Only this tab's own changes are stored.
async function keepFolder(archive, FS, folder, limit) {
  FS.mkdirTree(folder);
  for (const [path, { bytes, time }] of await archive.read(`${folder}/`)) {
    writeFile(FS, path, bytes);
    FS.utime(path, time, time);
  }
  const scan = () =>
    [...filesUnder(FS.lookupPath(folder).node, folder)].sort(([, a], [, b]) => b.mtime - a.mtime);
  let known = new Map(scan().map(([path, node]) => [path, node.mtime]));

  async function store() {
    const found = new Map();
    let room = limit ?? Infinity;
    for (const [path, node] of scan()) {
      room -= node.usedBytes;
      if (room < 0) FS.unlink(path);
      else found.set(path, node.mtime);
    }
    const gone = [...known.keys()].filter((path) => !found.has(path)).map((path) => [path, undefined]);
    const fresh = [...found].filter(([path, time]) => known.get(path) !== time);
    const changes = [...gone, ...fresh.map(([path, time]) => [path, { bytes: FS.readFile(path), time }])];
    known = found;
    if (changes.length && !(await archive.change(changes)) && !limit) tell(words.not_kept);
  }
  setInterval(store, SCAN_MS);
  document.addEventListener("visibilitychange", store);
}

export function keepFolders(archive, FS, limits) {
  return Promise.all(Object.entries(limits).map(([folder, limit]) => keepFolder(archive, FS, folder, limit)));
}
