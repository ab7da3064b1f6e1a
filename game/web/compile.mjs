// node compile.mjs FOLDER: runs the Pyodide in that folder on its compile.py, with the folder as /job.
import { readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
// Columns are a tenth of the download, and serve only to underline source, which is not shipped.
const python = await loadPyodide({ indexURL: folder + sep, env: { PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/job", folder);
python.runPython(readFileSync(join(folder, "compile.py"), "utf8"));
