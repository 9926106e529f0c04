// node breaking.js RELEASED CURRENT: fails if the second document breaks clients of the first.

import { readFileSync } from "node:fs";
import { apiCompare } from "api-smart-diff";

const [released, current] = process.argv.slice(2).map((path) => JSON.parse(readFileSync(path)));

// Clients were told that these enums grow, so only what they lose is of interest.
for (const [name, old] of Object.entries(released.components.schemas)) {
  const schema = current.components.schemas[name];
  if (old["x-grows"] && schema?.enum) schema.enum = schema.enum.filter((v) => old.enum.includes(v));
}

// The server takes any object here, as it always did. The type is there for generators.
current.components.schemas.NewGame.properties.result = released.components.schemas.NewGame.properties.result;

const isField = (path) => path.at(-2) === "properties";

function breaks({ type, action, path }) {
  // A component is judged where an operation uses it. But generated clients also hold its name and
  // its fields' names, and the server refuses fields that it does not know.
  if (path[0] === "components") {
    return path[1] === "schemas" && action === "remove" && (path.length === 3 || isField(path));
  }
  // These name the functions and modules of generated clients.
  if (path[0] === "paths" && ["operationId", "tags"].includes(path[3])) return true;
  // api-smart-diff lets an answer's field become nullable.
  const keyword = typeof path.at(-1) === "number" ? path.at(-2) : path.at(-1);
  if (path[3] === "responses" && ["type", "anyOf"].includes(keyword) && !isField(path)) return true;
  // It also judges a problem as if it were a request, in which a new required field would break.
  if (path[3] === "responses" && action === "add" && ["properties", "required"].includes(path.at(-2))) {
    return false;
  }
  return type === "breaking";
}

const found = apiCompare(released, current).diffs.filter(breaks);
for (const { action, path } of found) console.error(`breaking: ${action} ${path.join(" > ")}`);
process.exitCode = found.length ? 1 : 0;
