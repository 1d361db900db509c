// The one way to draw. A view builds fresh elements from its state, and `patch` brings those on the page in line with
// them. An element that is on the page already stays there, and so keeps its focus, typing, scroll and animations.

/** The reader opens details, and a task marks its button. No view knows of either. */
const NOT_DRAWN = ["open", "aria-busy"];

/** Each element's listeners, by event. @type {WeakMap<EventTarget, Partial<Record<string, (event: Event) => unknown>>>} */
const listeners = new WeakMap();
/** Where each node stood among the children that were given, such as `2.0`. A child that is left out keeps its place.
 * @type {WeakMap<Node, string>} */
const places = new WeakMap();
/** What each node on the page is recognised by. One that other code has put there has none, and is left alone.
 * @type {WeakMap<Node, unknown>} */
const identities = new WeakMap();
/** What each placeholder stands for. @type {WeakMap<Node, {element?: Element, inputs?: unknown[], view?: () => Element}>} */
const placeholders = new WeakMap();
/** What each memo on the page was made from. @type {WeakMap<Node, unknown[]>} */
const memos = new WeakMap();

let drawPage = () => {};
let due = false;

/** Has the page drawn by this, now and on each `redraw`. @param {() => void} draw */
export function mount(draw) {
  drawPage = draw;
  redraw();
}

/** Says that some state has changed. The page is drawn once, when the code that is running has ended. */
export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    drawPage();
  });
}

/** Runs a task once the page shows the state as it is now. @param {() => void} task */
export function afterDraw(task) {
  redraw();
  queueMicrotask(task);
}

/** A place for an element that draws itself, such as the table. @param {Element} element */
export const foreign = (element) => placeholder({ element });

/** A part that is built again only when one of its inputs is another. @param {unknown[]} inputs @param {() => Element} view */
export const memo = (inputs, view) => placeholder({ inputs, view });

/** @param {NonNullable<ReturnType<typeof placeholders.get>>} meaning */
function placeholder(meaning) {
  const node = new Comment();
  placeholders.set(node, meaning);
  return node;
}

/** Besides the browser's events there are `mount`, for when the element has come onto the page, and `draw`, after each patch.
 * @param {Element} element @param {string} type @param {(event: any) => unknown} [listener] */
export function listen(element, type, listener) {
  listeners.set(element, { ...listeners.get(element), [type]: listener });
  element.addEventListener(type, handle);
}

/** Whatever the reader does may change the state, at once or when its task ends. @param {Event} event */
async function handle(event) {
  const outcome = listeners.get(/** @type {EventTarget} */ (event.currentTarget))?.[event.type]?.(event);
  if (event.type === "mount" || event.type === "draw") return;
  redraw();
  if (outcome instanceof Promise) await outcome.finally(redraw);
}

/** Strings only ever become text. What stands between Unicode's isolate marks is a name.
 * @param {Child} child @returns {Node[]} */
export function nodesOf(child, place = "") {
  if (Array.isArray(child)) return child.flatMap((each, i) => nodesOf(each, `${place}.${i}`));
  if (!child) return [];
  if (typeof child !== "string") {
    places.set(child, place);
    return [child];
  }
  return child.split(/[\u2068\u2069]/).flatMap((textContent, i) => {
    const node = i % 2 ? Object.assign(document.createElement("bdi"), { textContent }) : new Text(textContent);
    return textContent ? nodesOf(node, `${place}.${i}`) : [];
  });
}

/** Makes an element's children like these. @param {Element} parent @param {...Child} children */
export function patch(parent, ...children) {
  const focusPath = pathTo(document.activeElement);
  /** @type {Hook[]} */
  const hooks = [];
  patchChildren(parent, nodesOf(children), hooks);
  if (focusPath[0] && !focusPath[0].isConnected) rescueFocus(focusPath);
  for (const [element, type] of hooks) element.dispatchEvent(new Event(type));
}

/** @typedef {[Element, "mount" | "draw"]} Hook */

/** A key tells an element from its siblings wherever it moves. Without one, its place does. @param {Node} node @param {number} index */
function identityOf(node, index) {
  const key = node instanceof Element && node.getAttribute("key");
  return placeholders.get(node)?.element ?? `${node.nodeName} ${key ? `#${key}` : (places.get(node) ?? index)}`;
}

/** @param {Element} parent @param {Node[]} wanted @param {Hook[]} hooks */
function patchChildren(parent, wanted, hooks) {
  const drawn = [...parent.childNodes].filter((node) => identities.has(node));
  const unused = new Map(drawn.map((node) => [identities.get(node), node]));
  const nodes = wanted.map((fresh, index) => {
    const identity = identityOf(fresh, index);
    const node = patchNode(unused.get(identity), fresh, hooks);
    unused.delete(identity);
    identities.set(node, identity);
    return node;
  });
  const kept = new Set(nodes);
  for (const node of drawn) if (!kept.has(node)) node.remove();

  // A node that is moved loses the focus, so the others go round the one that has it.
  const ahead = drawn.filter((node) => kept.has(node));
  for (const node of nodes) {
    const at = ahead.indexOf(/** @type {ChildNode} */ (node));
    if (at === 0 || (at > 0 && node.contains(document.activeElement))) ahead.splice(0, at + 1);
    else {
      if (at > 0) ahead.splice(at, 1);
      parent.insertBefore(node, ahead[0] ?? null);
    }
  }
}

/** Gives the node that is to be on the page. @param {Node | undefined} old @param {Node} fresh @param {Hook[]} hooks @returns {Node} */
function patchNode(old, fresh, hooks) {
  const { element, inputs, view } = placeholders.get(fresh) ?? {};
  if (element) return element;
  if (inputs && view) {
    if (old && memos.get(old)?.every((input, i) => input === inputs[i])) return old;
    const node = patchNode(old, view(), hooks);
    memos.set(node, inputs);
    return node;
  }
  if (!(fresh instanceof Element)) {
    if (old && old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old ?? fresh;
  }

  const node = old instanceof Element ? old : fresh;
  const chosen = fresh instanceof HTMLSelectElement && fresh.value;
  const children = [...fresh.childNodes];
  if (node === fresh) fresh.replaceChildren();
  else patchElement(node, fresh);
  patchChildren(node, children, hooks);
  if (node instanceof HTMLSelectElement && chosen && node.value !== chosen) node.value = chosen;
  const { mount, draw } = listeners.get(node) ?? {};
  if (mount && node === fresh) hooks.push([node, "mount"]);
  if (draw) hooks.push([node, "draw"]);
  return node;
}

/** @param {Element} element @param {Element} fresh */
function patchElement(element, fresh) {
  for (const name of new Set([...element.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (value === element.getAttribute(name) || NOT_DRAWN.includes(name)) continue;
    if (value === null) element.removeAttribute(name);
    // The content security policy refuses the attribute.
    else if (name === "style") /** @type {HTMLElement} */ (element).style.cssText = value;
    else element.setAttribute(name, value);
  }
  listeners.delete(element);
  for (const [type, listener] of Object.entries(listeners.get(fresh) ?? {})) listen(element, type, listener);
  // A browser stops following an input's attributes once the reader has touched it. That is right only for typing.
  if (element instanceof HTMLInputElement && fresh instanceof HTMLInputElement && !element.hasAttribute("aria-busy")) {
    element.checked = fresh.checked;
    if (element.type === "range") element.value = fresh.value;
  }
}

/** The element and all around it, from the inside out. @param {Element | null} element @returns {Element[]} */
const pathTo = (element) => (element && element !== document.body ? [element, ...pathTo(element.parentElement)] : []);

/** The keyboard must not be left nowhere, so the nearest thing to what has gone gets the focus. @param {Element[]} path */
function rescueFocus(path) {
  for (const around of path.filter(({ isConnected }) => isConnected)) {
    const next = around.matches("[tabindex]") ? around : around.querySelector("h1[tabindex], a, button");
    if (next instanceof HTMLElement) return next.focus({ preventScroll: true });
  }
}
