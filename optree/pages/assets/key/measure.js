// Measurements. An answer about one is the number itself, or a limit on it such as "≤4.5" or ">4.5".

const [AT_MOST, OVER] = ["≤", ">"];
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** The answers that a question with this `threshold` offers, in the order of its outcomes. */
export const limitsAt = (threshold) => [AT_MOST + threshold, OVER + threshold];

/** Which outcome of "at most `threshold`?" follows from `answer`: 0, 1, or -1 for neither. */
export function sideOf(answer, threshold) {
  const limit = [AT_MOST, OVER].find((sign) => answer.startsWith(sign));
  const digits = answer.slice(limit?.length);
  if (!NUMBER.test(digits)) return -1;
  const number = Number(digits);
  if (limit === AT_MOST) return number <= threshold ? 0 : -1;
  if (limit === OVER) return number >= threshold ? 1 : -1;
  return number <= threshold ? 0 : 1;
}

/** Whether `answer` is a limit that `number` breaks. */
export function rulesOut(answer, number) {
  const limit = Number(answer.slice(1));
  return answer.startsWith(AT_MOST) ? number > limit : answer.startsWith(OVER) && number <= limit;
}

export const measureInWords = (answer, unit = "") =>
  answer.replace(/^≤/, "at most ").replace(/^>/, "over ") + unit;

/** What was typed, as `{ answer }`, or else `{ fault }`. A phone's keypad may have only a comma. */
export function readNumber(typed, unit, example) {
  const plain = (text) => text.normalize("NFKC").trim().toLowerCase().replace("−", "-");
  const [whole, ending] = [plain(typed), plain(unit)];
  const text = ending && whole.endsWith(ending) ? whole.slice(0, -ending.length).trim() : whole;
  const answer = text.replace(",", ".");
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(text)) {
    // The last 0 is for a keypad with no point.
    const [thousands, decimals] = [text.replace(",", ""), `${text}0`];
    return { fault: `For thousands type ${thousands}, and for decimals ${decimals}.` };
  }
  if (NUMBER.test(answer)) return { answer };
  return { fault: `Type a number${unit && ` in ${unit.trim()}`}, such as ${example}.` };
}
