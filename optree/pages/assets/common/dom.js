// Building elements. Nothing here parses markup, so text always stays text.

export const byId = (id) => document.getElementById(id);

/** `spec` is a tag and its classes, such as "span.tile.small". Null attributes are left out. */
export function element(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

/** Changes a live region only when its text changes, so that nothing is read out twice. */
export function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Replaces only the children that differ, so that a tap or the focus on another is not lost. */
export function fill(id, nodes) {
  const parent = byId(id);
  const old = [...parent.children];
  nodes.forEach((node, at) => {
    if (!old[at]) parent.append(node);
    else if (!old[at].isEqualNode(node)) old[at].replaceWith(node);
  });
  for (const extra of old.slice(nodes.length)) extra.remove();
}

export const grouped = (number) => number.toLocaleString("en");

/** A chance, to `digits` decimal places. What is neither impossible nor certain never reads so. */
export function percent(chance, digits = 1) {
  const [figure, least] = [100 * chance, 10 ** -digits];
  if (figure > 0 && figure < least) return `<${least.toFixed(digits)}%`;
  if (chance < 1 - 1e-12 && figure > 100 - least) return `>${(100 - least).toFixed(digits)}%`;
  return `${figure.toFixed(digits)}%`;
}

export const counted = (number, one, many = `${one}s`) =>
  `${grouped(number)} ${number === 1 ? one : many}`;

/** Such as "1, 2 or 4". `type` is "conjunction" or "disjunction". */
export const joined = (items, type) =>
  new Intl.ListFormat("en-GB", { type }).format(items.map(String));

/** Fills a description list from [label, value] pairs. */
export function showFigures(id, pairs) {
  const figure = ([label, value]) =>
    element("div", {}, element("dt", {}, label), element("dd", {}, value));
  byId(id).replaceChildren(...pairs.map(figure));
}

// Two taps that are closer than this are one tap of an unsteady thumb.
const DOUBLE_TAP_MS = 500;

/** Whether `event` came too soon after the time of an `earlier` one to be meant. */
export const isDoubleTap = (event, earlier) => event.timeStamp - earlier < DOUBLE_TAP_MS;

/** Whether a key press is for the game in `section`, and not for a field or the browser. */
export function isGameKey(event, section) {
  const modified = event.metaKey || event.ctrlKey !== event.altKey; // both together are AltGr
  const pressesControl =
    event.key === "Enter" && event.target.closest("a, summary, button:not(.cell)");
  const taken = pressesControl || event.target.closest("input, select, textarea, #colours[open]");
  return !(section.hidden || modified || taken || (event.repeat && event.key === "Enter"));
}
