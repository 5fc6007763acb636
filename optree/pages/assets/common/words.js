// The game's lists and their spelling. A tile is one code point.

import { data } from "./data.js";

export const allowed = new Set(data.guesses);
export const listed = new Set(data.answers);
export const wordLength = [...data.guesses[0]].length;
export const alphabet = new Set(data.guesses.join(""));

// Capitals would turn ß into two letters, and ı and i into the same one.
const hasCapitals = [...alphabet].every((letter) => letter.toUpperCase().toLowerCase() === letter);

/** A word or a letter as it is displayed. */
export const shown = (text) => (hasCapitals ? text.toUpperCase() : text);

/** Typed text in the lists' spelling. */
export function spelled(text) {
  const typed = text.trim().normalize("NFC");
  const plain = (lower) => lower.replaceAll("i\u0307", "i").replaceAll("ς", "σ");
  const readings = [typed, plain(typed.toLowerCase()), plain(typed.toLocaleLowerCase("tr"))];
  return readings.find((word) => allowed.has(word) || alphabet.has(word)) ?? readings[1];
}

export const isWholeWord = (word) => typeof word === "string" && [...word].length === wordLength;
