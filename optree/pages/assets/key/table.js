// The table behind the key, and what some outcomes leave of it.
//
// A cell is a set of values, each as likely as the others. A position has the `rows` that are left,
// each with the `share` of its cases that fit so far. It has the `path` of [test, outcome] pairs
// that led to it, and for each trait on that path the values that are still `possible`.

import { data } from "../common/data.js";

const byName = (records) => new Map(records.map((record) => [record.name, record]));

const traits = byName(data.traits);
const tests = byName(data.tests);

export const testNamed = (name) => tests.get(name);

export const traitOf = (test) => traits.get(test.trait);

/** The place of the outcome that a value gives. With a span, yes is 0 and no is 1. */
const placeFor = ({ span }, value) => (span ? Number(value < span[0] || value > span[1]) : value);

/** The values that a cell may still have. A code past the last value counts on among the sets. */
export function valuesLeft(position, trait, code) {
  const values = trait.sets[code - trait.values.length] ?? [code];
  const possible = position.possible.get(trait);
  return possible ? values.filter((value) => possible.has(value)) : values;
}

/** The rows after each outcome of `test`, by its place. A row is in each that it may be in. */
export function rowsByOutcome(position, test) {
  const [trait, groups] = [traitOf(test), test.outcomes.map(() => [])];
  const partsByCode = new Map();
  const partsOf = (code) => {
    const [values, parts] = [valuesLeft(position, trait, code), new Map()];
    for (const place of values.map((value) => placeFor(test, value)))
      parts.set(place, (parts.get(place) ?? 0) + 1 / values.length);
    return parts;
  };
  for (const { row, share } of position.rows) {
    const code = trait.cells[row];
    if (!partsByCode.has(code)) partsByCode.set(code, partsOf(code));
    for (const [place, part] of partsByCode.get(code))
      groups[place].push({ row, share: share * part });
  }
  return groups;
}

/** The outcomes of `test` that some row can give, in the order shown, each with its `rows`. */
export function outcomesOf(position, test) {
  const groups = rowsByOutcome(position, test);
  return test.outcomes
    .map((outcome) => ({ ...outcome, rows: groups[outcome.place] }))
    .filter(({ rows }) => rows.length);
}

export function positionAfter(position, test, { value, place, rows }) {
  const trait = traitOf(test);
  const before = [...(position.possible.get(trait) ?? trait.values.keys())];
  const left = new Set(before.filter((each) => placeFor(test, each) === place));
  const path = [...position.path, [test.name, value]];
  return { rows, path, possible: new Map(position.possible).set(trait, left) };
}

/** Where the key starts: after the outcomes that it was built to follow. */
export function firstPosition() {
  const rows = data.targets.map((_, row) => ({ row, share: 1 }));
  let position = { rows, path: [], possible: new Map() };
  for (const [name, value] of data.after) {
    const test = testNamed(name);
    const outcome = outcomesOf(position, test).find((each) => each.value === value);
    position = positionAfter(position, test, outcome);
  }
  return position;
}

/** The mass of each target among `rows`. If all their priors are 0, they count alike. */
export function massesOf(rows, hasPrior = rows.some(({ row }) => data.priors[row])) {
  const masses = new Map();
  for (const { row, share } of rows) {
    const target = data.targets[row];
    masses.set(target, (masses.get(target) ?? 0) + share * (hasPrior ? data.priors[row] : 1));
  }
  return masses;
}

export const total = (masses) => [...masses.values()].reduce((sum, mass) => sum + mass, 0);

const alphabetical = new Intl.Collator(undefined, { numeric: true }).compare;

/** Each target among `rows` with its chance, the likeliest first. */
export function chancesAmong(rows) {
  const masses = massesOf(rows);
  const whole = total(masses);
  // Chances that are equal must not differ by the errors of rounding.
  const chances = [...masses].map(([target, mass]) => [target, +(mass / whole).toPrecision(12)]);
  return chances.sort((a, b) => b[1] - a[1] || alphabetical(a[0], b[0]));
}
