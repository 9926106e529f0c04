// Builds the page into the Python package. With --check, fails if what lies there is stale.
import { mkdir, readFile, readdir, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));
const target = join(here, "../harmonies_service/web");

const { outputFiles } = await build({
  absWorkingDir: here,
  entryPoints: [
    { in: "src/main.tsx", out: "table" },
    { in: "src/admin/main.tsx", out: "admin" },
    { in: "src/server/device.ts", out: "device" },
    { in: "src/styles/index.css", out: "table" },
    { in: "src/index.html", out: "index" },
    { in: "src/icon.svg", out: "icon" },
  ],
  loader: { ".html": "copy", ".svg": "copy" },
  banner: { js: `/*! Built from service/web by \`make web\`.\n\n${await notices()}*/` },
  bundle: true,
  minify: true,
  charset: "utf8",
  format: "esm",
  target: ["chrome123", "firefox120", "safari17.5"],
  outdir: target,
  write: false,
});

if (process.argv.includes("--check")) {
  const stale = await staleFiles();
  if (stale.length) {
    console.error(`Stale in service/harmonies_service/web: ${stale.join(", ")}. Run \`make web\`.`);
    process.exitCode = 1;
  }
} else {
  await mkdir(target, { recursive: true });
  for (const name of await staleFiles()) await rm(join(target, name), { force: true });
  for (const file of outputFiles) await writeFile(file.path, file.contents);
}

async function staleFiles() {
  const wanted = new Map(outputFiles.map((file) => [basename(file.path), file.text]));
  const present = await readdir(target).catch(() => []);
  const stale = [];
  for (const name of new Set([...wanted.keys(), ...present])) {
    const text = await readFile(join(target, name), "utf8").catch(() => null);
    if (text !== wanted.get(name)) stale.push(name);
  }
  return stale;
}

/** The licences of the bundled libraries, which must travel with their code. */
async function notices() {
  let text = "";
  for (const project of [here, join(here, "../../openapi/typescript")]) {
    const { dependencies } = JSON.parse(await readFile(join(project, "package.json"), "utf8"));
    for (const name of Object.keys(dependencies)) {
      if (name === "standardwebhooks") continue; // Only `harmonies-client/webhooks` imports it.
      text += `${name}: ${await readFile(join(project, "node_modules", name, "LICENSE"), "utf8")}\n`;
    }
  }
  return text;
}
