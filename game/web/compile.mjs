// node compile.mjs FOLDER: runs the Pyodide in that folder on its compile.py, with the folder as /job.
import { readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const python = await loadPyodide({ indexURL: folder + sep });
python.mountNodeFS("/job", folder);
python.runPython(readFileSync(join(folder, "compile.py"), "utf8"));
