// Loading the parts of the page that home does not need. They come in bundles, which `bundles.toml` lists.

import { urlOf } from "./cache.js";
import { fetchFile, upgrade } from "./files.js";
import { chosen, fetchTexts, language } from "./language.js";
import { backOff, checkNetwork, delay } from "./network.js";
import { boot } from "./settings.js";

const BUNDLES = Object.keys(boot.bundles);

/** Home's is the script that is running. @type {Promise<Parts>[]} */
const loaded = [];

/** @template {keyof Parts} Part @param {Part} part @returns {Promise<Parts[Part]>} */
export async function lazy(part) {
  await chosen;
  return (await loadBundle(BUNDLES.findIndex((name) => boot.bundles[name].includes(part))))[part];
}

/** @param {number} number */
const loadBundle = (number) => (loaded[number] ??= addBundle(number));

/** With all those before it. Its script is fetched before it is imported, because a browser may remember a failed
 * import until the page is reloaded. @param {number} number @returns {Promise<Parts>} */
async function addBundle(number) {
  const [script, styles] = ["js", "css"].map((kind) => `bundles/${BUNDLES[number]}.${kind}`);
  const earlier = number > 1 && loadBundle(number - 1);
  await Promise.all([earlier, fetchFile(script), fetchFile(styles), fetchTexts(language, number + 1)]);
  await addStyles(styles);
  for (let waited = 0; ; waited += backOff(waited)) {
    try {
      return (await import(urlOf(script))).parts;
    } catch (error) {
      if (error instanceof SyntaxError) throw error;
      // Only a browser that keeps no cache gets here.
      if (waited && (await checkNetwork())) upgrade();
      await delay(backOff(waited));
    }
  }
}

/** @param {string} sheet */
async function addStyles(sheet) {
  for (let waited = 0; ; waited += backOff(waited)) {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: urlOf(sheet) });
    document.head.append(link);
    if (await new Promise((tell) => Object.assign(link, { onload: () => tell(true), onerror: () => tell(false) })))
      return;
    link.remove();
    await delay(backOff(waited));
  }
}
