// Reads [{importer, kind, specifier}] as JSON, and prints what Node resolves each one to: a path
// from the working directory, a built-in's name, or "" for a failure.
import { readFileSync, realpathSync, statSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { relative, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

function ask({ importer, kind, specifier }) {
  const parent = pathToFileURL(importer);
  try {
    const found =
      kind === "require" ? createRequire(parent).resolve(specifier) : import.meta.resolve(specifier, parent.href);
    if (isBuiltin(found)) return found.replace(/^(node:)?/, "node:");
    const file = realpathSync(kind === "require" ? found : fileURLToPath(found));
    return statSync(file).isFile() ? relative(".", file).replaceAll(sep, "/") : "";
  } catch {
    return "";
  }
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(ask)));
