// `lazy` names a module from the page's root. dependency-cruiser takes such a root only in webpack's format.

module.exports = { resolve: { modules: [require("node:path").join(__dirname, "../spite_web")] } };
