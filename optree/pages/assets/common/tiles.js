// Tiles and rows of them. Every colour comes with a mark and a name.

import { element } from "./dom.js";
import { highContrast } from "./theme.js";
import { shown, wordLength } from "./words.js";

document.documentElement.style.setProperty("--word-length", wordLength);

export const MEANINGS = { G: "right place", Y: "wrong place", B: "not in the word" };

export const tile = (letter = "", colour = null) =>
  element("span.tile", { "data-colour": colour }, shown(letter));

/** A row that a screen reader takes in as one `label`. A row with no label is decoration. */
export function tileRow(tiles, label = null) {
  const reading = label ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  return element("div.row", { dir: "auto", ...reading }, ...tiles);
}

/** The letters of a word that is being typed, and an empty string for each that is missing. */
export const padded = (word) => Array.from({ length: wordLength }, (_, at) => [...word][at] ?? "");

/** Colours as emoji, for sharing. */
export function squares(colours) {
  const emoji = highContrast() ? { G: "🟧", Y: "🟦" } : { G: "🟩", Y: "🟨" };
  return [...colours].map((colour) => emoji[colour] ?? "⬜").join("");
}
