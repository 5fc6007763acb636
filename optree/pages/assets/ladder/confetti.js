// A small celebration, unless the reader has asked for less motion.

import { element } from "../common/dom.js";

const PIECES = 40;

export function celebrate() {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (let count = 0; count < PIECES; count++) {
    const colour = count % 2 ? "G" : "Y";
    const piece = element("i.confetti", {
      "data-colour": colour,
      animationend: () => piece.remove(),
    });
    for (const name of ["--across", "--delay", "--spin"])
      piece.style.setProperty(name, Math.random());
    document.body.append(piece);
  }
}
