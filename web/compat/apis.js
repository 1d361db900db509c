// The built-ins and DOM APIs that a script uses. Only types can tell that `.inert` is an element's, so tsc is asked.

import { fileURLToPath } from "node:url";
import * as is from "typescript/ast/is";
import { API } from "typescript/sync";
import { entry } from "./browsers.js";

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

/** What a value of type `any` may well be. */
const GUESSES = ["Array", "String", "HTMLElement", "Element"];

/** Gives a function from any of these files to its uses. */
export function apiReader(files) {
  const api = new API();
  const { options } = api.parseConfigFile(beside("../tsconfig.json"));
  const program = api.createProgram([beside("../types.d.ts"), ...files], options);
  const { checker } = program.getProject();

  /** The names under which MDN may list a member of this type. */
  function owners(type) {
    if (type.isUnionType()) return type.getTypes().flatMap(owners);
    if (type.intrinsicName === "any") return GUESSES;
    const apparent = type.getApparentType();
    return [...builtIn(apparent.getSymbol()), ...(apparent.getBaseTypes() ?? []).flatMap(owners)];
  }

  function member(holder, name) {
    const type = checker.getTypeAtLocation(holder).getNonNullableType();
    const named = builtIn(checker.getSymbolAtLocation(holder));
    const declaring = builtIn(type.getApparentType().getProperty(name)?.getParent());
    const all = [...declaring, ...owners(type)];
    return [
      ...named.flatMap((owner) => [`api.${owner}.${name}_static`, `javascript.builtins.${owner}.${name}`]),
      ...all.flatMap((owner) => [`api.${owner}.${name}`, `javascript.builtins.${owner}.${name}`]),
      ...(/^(window|self|globalThis)$/.test(holder.text) ? globals(name) : []),
    ];
  }

  function featureOf(node) {
    let names = [];
    if (is.isPropertyAccessExpression(node)) names = member(node.expression, node.name.text);
    else if (is.isBindingElement(node) && is.isObjectBindingPattern(node.parent)) {
      names = member(node.parent, (node.propertyName ?? node.name).text);
    } else if (is.isIdentifier(node) && node.parent.name !== node) {
      names = builtIn(checker.getSymbolAtLocation(node)).flatMap(globals);
    }
    return names.find((name) => entry(name)?.__compat);
  }

  /** MDN lists an option under its function, in several spellings. */
  function optionsOf(call) {
    const names = (call.arguments ?? [])
      .filter(is.isObjectLiteralExpression)
      .flatMap((literal) => literal.properties.map((property) => property.name?.text));
    const callee = names.length > 0 && featureOf(call.expression);
    if (!callee) return [];
    const spelling = new RegExp(`[._](${names.join("|")})_(parameter|option)$`);
    return below(callee).filter((name) => spelling.test(name));
  }

  return (file) => {
    const source = program.getSourceFile(file);
    const uses = [];
    function visit(node) {
      const options = is.isCallExpression(node) || is.isNewExpression(node) ? optionsOf(node) : [];
      for (const feature of [featureOf(node) ?? [], options].flat()) {
        uses.push({ line: source.getLineAndCharacterOfPosition((node.name ?? node).getStart()).line + 1, feature });
      }
      node.forEachChild(visit);
    }
    visit(source);
    return uses;
  };
}

/** MDN's name for a symbol, in a list that is empty if the symbol is the page's own. */
function builtIn(symbol) {
  if (!symbol?.declarations.some(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path))) return [];
  return [symbol.name.replace(/^Readonly|Constructor$/, "").replace(/^\w+\d+(Clamped)?Array$/, "TypedArray")];
}

const globals = (name) => ["api", "api.Window", "api.EventTarget", "javascript.builtins"].map((at) => `${at}.${name}`);

const below = (feature) =>
  Object.keys(entry(feature))
    .filter((key) => key !== "__compat")
    .flatMap((key) => [`${feature}.${key}`, ...below(`${feature}.${key}`)]);
