// Holds a folder's scripts and styles to the oldest browsers: `node compat/check.js spite_web`.
//
// A guarded use is allowed by a comment on the line before it, with a part of the feature's name and the reason:
//   // compat-ignore vibrate: only where the browser has it

import { readdirSync, readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { apiReader } from "./apis.js";
import { lacking } from "./browsers.js";
import { styleUses } from "./styles.js";
import { syntaxUses } from "./syntax.js";

const folder = process.argv[2];
const files = readdirSync(folder, { recursive: true }).map((name) => resolve(folder, name));
const [scripts, styles] = [".js", ".css"].map((ending) => files.filter((file) => file.endsWith(ending)).sort());
const apiUses = apiReader(scripts);

for (const file of [...scripts, ...styles]) {
  const text = readFileSync(file, "utf8");
  const uses = styles.includes(file) ? styleUses(text) : [...syntaxUses(file, text), ...apiUses(file)];
  for (const fault of new Set(faults(uses, allowances(text)))) {
    console.error(`${relative(".", file)}:${fault}`);
    process.exitCode = 1;
  }
}

function allowances(text) {
  return text.split("\n").flatMap((words, i) => {
    const names = words.match(/compat-ignore ([\w., -]+): *\w/)?.[1].split(/, */) ?? [];
    return names.map((name) => ({ line: i + 2, name }));
  });
}

function* faults(uses, allowed) {
  const idle = new Set(allowed);
  for (const { line, fault, feature, prefixes } of uses) {
    if (fault) yield `${line}: ${fault}`;
    const browsers = fault ? [] : lacking(feature, prefixes);
    if (!browsers.length) continue;
    const allowance = allowed.find((each) => each.line === line && `${feature}.`.includes(`.${each.name}.`));
    if (allowance) idle.delete(allowance);
    else yield `${line}: ${feature} is not in ${browsers.join(", ")}`;
  }
  for (const { line, name } of idle) yield `${line - 1}: nothing on the next line needs compat-ignore ${name}`;
}
