// The syntax that a script uses. The parser refuses whatever is newer than ES2022; this names the latecomers in that.

import { basename } from "node:path";
import { parse } from "acorn";

const LATE = {
  "operators.await.top_level": (node, inFunction) => !inFunction && (node.type === "AwaitExpression" || node.await),
  "classes.static.initialization_blocks": (node) => node.type === "StaticBlock",
  "classes.private_class_fields_in": (node) => node.left?.type === "PrivateIdentifier",
  "regular_expressions.lookbehind_assertion": (node) => /\(\?<[=!]/.test(node.regex?.pattern ?? ""),
};

export function syntaxUses(file, text) {
  // start.js is what tells a browser that it is too old.
  const dialect = basename(file) === "start.js" ? { ecmaVersion: 5 } : { ecmaVersion: 2022, sourceType: "module" };
  try {
    return [...uses(parse(text, { ...dialect, locations: true }), false)];
  } catch (error) {
    if (!error.loc) throw error;
    return [{ line: error.loc.line, fault: `not ES${dialect.ecmaVersion}: ${error.message}` }];
  }
}

function* uses(node, inFunction) {
  for (const [name, isUsed] of Object.entries(LATE)) {
    if (isUsed(node, inFunction)) yield { line: node.loc.start.line, feature: `javascript.${name}` };
  }
  for (const child of Object.values(node).flat()) {
    if (child?.type) yield* uses(child, inFunction || node.type.includes("Function"));
  }
}
