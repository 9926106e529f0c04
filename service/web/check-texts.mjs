// Fails on a text that a language lacks or has wrong, that nothing uses, or that is not translated.
// That the code names no text which is missing, is for tsc to check.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = process.argv[2] ?? fileURLToPath(new URL("src", import.meta.url));
const files = readdirSync(root, { recursive: true });
const read = (file) => readFileSync(join(root, file), "utf8");
const sources = files.filter((file) => /\.tsx?$/.test(file));
const code = sources.map(read).join("\n");
const english = JSON.parse(read("texts/en.json"));
const faults = [];

const blanks = (text) => [...new Set(JSON.stringify(text).match(/\{\w+\}/g))].sort().join();

for (const file of files.filter((name) => /^texts.\w+\.json$/.test(name))) {
  const texts = JSON.parse(read(file));
  const forms = new Intl.PluralRules(/(\w+)\.json/.exec(file)[1]).resolvedOptions()
    .pluralCategories;
  for (const key of new Set([...Object.keys(english), ...Object.keys(texts)])) {
    const [text, model] = [texts[key], english[key]];
    if (!text) faults.push(`${file} lacks ${key}`);
    else if (!model) faults.push(`${file} has ${key}, which English lacks`);
    else if (blanks(text) !== blanks(model)) faults.push(`${file} has other blanks in ${key}`);
    else if (typeof model !== "string" && !forms.every((form) => text[form]))
      faults.push(`${file} needs the forms ${forms.join(", ")} of ${key}`);
  }
}

// A key is used as it stands, or through its family, as in `level.${level}`.
for (const key of Object.keys(english)) {
  const family = key.replace(/[^.]+$/, "");
  if (!code.includes(`"${key}"`) && !(family && code.includes(`\`${family}\${`)))
    faults.push(`nothing uses ${key}`);
}

const WRITTEN_OUT = /(?:label|title|placeholder)="[^"]+"|[^=]>\s*[A-Z][a-z]+[\w ,.…’]*\s*<\//g;
for (const file of sources) {
  for (const [found] of read(file).matchAll(WRITTEN_OUT))
    faults.push(`${file} writes out ${found}`);
}

for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
