// The page's layers, for dependency-cruiser. Each folder imports only from those on the lines below it.

const LAYERS = [
  ["app"],
  ["screens"],
  ["widgets"],
  ["shell"],
  ["table", "connection", "offline"],
  ["ui", "rules"],
  ["platform"],
];

const within = (folders) => `^spite_web/(${folders.join("|")})/`;
const rule = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    ...LAYERS.flatMap((layer, i) =>
      layer.map((folder) =>
        rule(
          `${folder}-imports-only-from-below`,
          { path: within([folder]) },
          { pathNot: within([folder, ...LAYERS.slice(i + 1).flat()]) },
        ),
      ),
    ),
    rule(
      "no-screen-imports-another",
      { path: "^spite_web/screens/([^/]+)/" },
      { path: within(["screens"]), pathNot: within(["screens/$1"]) },
    ),
    rule("every-module-is-in-a-layer", { pathNot: within(LAYERS.flat()) }, {}),
    rule("no-cycles", {}, { circular: true }),
    rule("every-import-is-found", {}, { couldNotResolve: true }),
  ],
  options: {
    exoticRequireStrings: ["lazy"],
    webpackConfig: { fileName: "layers/resolve.cjs" },
  },
};
