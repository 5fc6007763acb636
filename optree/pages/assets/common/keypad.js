// Typing a word, on the screen's keys or on a real keyboard.

import { element, isGameKey } from "./dom.js";
import { alphabet, shown, spelled, wordLength } from "./words.js";

const QWERTY = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const KEYS_IN_LINE = 10;

function keyLines() {
  const latin = [...alphabet].some((letter) => /[a-z]/.test(letter));
  const lines = latin ? QWERTY.map((line) => [...line]) : [];
  const sorted = [...alphabet].sort();
  const others = [/\d/, /[^a-z\d]/].flatMap((kind) => sorted.filter((letter) => kind.test(letter)));
  const width = Math.ceil(others.length / Math.ceil(others.length / KEYS_IN_LINE));
  while (others.length) lines.unshift(others.splice(-width));
  return lines;
}

export class Keypad {
  typed = "";

  /** Calls `onType()` when `typed` changes, and `onEnter(typed)` for the Enter key. */
  constructor(container, { onType, onEnter }) {
    Object.assign(this, { container, onType, onEnter, letters: new Set(keyLines().flat()) });
    const lines = keyLines().map((line) => line.map((letter) => this.#key(letter, shown(letter))));
    if (lines.at(-1).length > KEYS_IN_LINE - 3) lines.push([]);
    lines.at(-1).unshift(this.#key("Enter", "Enter"));
    lines.at(-1).push(this.#key("Backspace", "⌫"));
    container.append(...lines.map((keys) => element("div", {}, ...keys)));
    // A clicked key must not take the focus, or the real Enter key would press it again.
    container.addEventListener("mousedown", (event) => event.preventDefault());
    document.addEventListener("keydown", (event) => {
      if (container.hidden || !isGameKey(event, container.closest("section"))) return;
      if (this.#press(event.key)) {
        event.preventDefault();
        document.activeElement.blur(); // or Enter would press the button that was last used
      }
    });
  }

  /** Colours the keys. `colours` maps a letter to its colour and what that means. */
  paint(colours) {
    for (const key of this.container.querySelectorAll("button")) {
      const [colour, meaning] = colours.get(key.value) ?? [];
      key.dataset.colour = colour ?? "";
      key.setAttribute("aria-label", meaning ? `${key.value}, ${meaning}` : key.value);
    }
  }

  #key(value, face) {
    const click = () => this.#press(value);
    return element("button", { value, "aria-label": value, click }, face);
  }

  /** Returns whether the key means anything here. */
  #press(key) {
    const letters = [...this.typed];
    if (key === "Enter") {
      this.onEnter(this.typed);
      return true;
    }
    if (key === "Backspace") letters.pop();
    else if (this.letters.has(spelled(key))) letters.push(spelled(key));
    else return false;
    this.typed = letters.slice(0, wordLength).join("");
    this.onType();
    return true;
  }
}
