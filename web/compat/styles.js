// The features that a stylesheet uses.

import { parse, walk } from "css-tree";

const FUNCTIONS = ["", "color.", "gradient.", "image.", "easing-function.", "basic-shape.", "transform-function."];

/** The units that MDN lists as a group. */
const UNITS = [
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^cq/, "container_query_length_units"],
];

/** For each kind of node, the names that MDN may have for it. The second argument is what the node lies in. */
const FEATURES = {
  Atrule: ({ name }, { rule }) => [`at-rules.${name}`, rule && "selectors.nesting"],
  Feature: ({ name }) => [`at-rules.media.${name.replace(/^(min|max)-/, "")}`],
  FeatureRange: () => ["at-rules.media.range_syntax"],
  Rule: (_, { rule }) => [rule && "selectors.nesting"],
  PseudoClassSelector: ({ name }) => [`selectors.${name}`],
  PseudoElementSelector: ({ name }) => [`selectors.${name}`],
  Nth: ({ selector }) => [selector && "selectors.nth-child.of_syntax"],
  Declaration: ({ property }) => [`properties.${bare(property)}`],
  Identifier: ({ name }, { declaration }) => [
    declaration && `properties.${declaration.property}.${name}`,
    declaration && `types.global_keywords.${name}`,
  ],
  Dimension: ({ unit }) => [`types.length.${UNITS.find(([pattern]) => pattern.test(unit))?.[1] ?? unit}`],
  Function: ({ name, children }) => [
    ...FUNCTIONS.map((group) => `types.${group}${name === "linear" ? "linear-function" : name}`),
    children.first?.name === "from" && `types.color.${name}.relative_syntax`,
  ],
};

export function styleUses(text) {
  const uses = [];
  const onParseError = ({ line, message }) => uses.push({ line, fault: `cannot be read: ${message}` });
  walk(parse(text, { positions: true, parseCustomProperty: true, onParseError }), function (node) {
    // Asking whether a browser has a feature is no use of it.
    if (node.type === "AtrulePrelude" && this.atrule.name === "supports") return walk.skip;
    const prefixes = node.type === "Declaration" ? prefixesOf(node, this.block) : undefined;
    for (const name of FEATURES[node.type]?.(node, this).filter(Boolean) ?? []) {
      uses.push({ line: node.loc.start.line, feature: `css.${name}`, prefixes });
    }
  });
  return uses;
}

const bare = (property) => property.replace(/^-[a-z]+-/, "");

/** A browser needs to know only one of the spellings that a block gives a property. */
const prefixesOf = ({ property }, block) =>
  (block?.children.toArray() ?? [{ property }])
    .filter((other) => other.property && bare(other.property) === bare(property))
    .map((other) => other.property.slice(0, -bare(property).length));
