// Downloads, and the packs of files that become Python's file system.

export async function download(name, count = () => {}) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  const counter = new TransformStream({
    transform(chunk, output) {
      count(chunk.length);
      output.enqueue(chunk);
    },
  });
  // Not every host knows this type, without which WebAssembly is not compiled as it arrives.
  const headers = name.endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {};
  return new Response(response.body.pipeThrough(counter), { headers });
}

// A pack is gzip of: a line of JSON that maps paths to sizes, then the files' bytes in that order.
export async function readPack(response) {
  const unzipped = new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
  const bytes = new Uint8Array(await unzipped.arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  return Object.entries(JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))).map(([path, size]) => {
    at += size;
    return [path, bytes.subarray(at - size, at)];
  });
}

export function writeFile(FS, path, bytes) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, bytes, { canOwn: true });
}

// The files of `later` are fetched, a group at a time, when one of them is first read.
export function installFiles(FS, packs, later) {
  for (const [path, bytes] of packs.flat()) writeFile(FS, path, bytes);
  for (const [file, sizes] of Object.entries(later)) {
    let bytes;
    let total = 0;
    for (const [path, size] of Object.entries(sizes)) {
      const start = total;
      total += size;
      writeFile(FS, path, new Uint8Array());
      Object.defineProperties(FS.lookupPath(path).node, {
        usedBytes: { value: size },
        contents: {
          get() {
            bytes ??= fetchNow(FS, file, total);
            return bytes.subarray(start, start + size);
          },
        },
      });
    }
  }
}

// Python's `read` cannot wait for a promise. The worker has mostly stored the file by now.
function fetchNow(FS, file, size) {
  const request = new XMLHttpRequest();
  request.open("GET", file, false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  try {
    request.send();
  } catch (error) {
    console.warn(error);
  }
  const text = request.responseText;
  if (request.status !== 200 || text.length !== size) throw new FS.ErrnoError(29); // EIO
  const bytes = new Uint8Array(size);
  for (let at = 0; at < size; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}
