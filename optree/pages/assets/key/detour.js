// A way on for someone who cannot answer a question of the key. It is a heuristic: each question
// is the one that tells most about the target for its cost.

import { data } from "../common/data.js";
import { massesOf, rowsByOutcome, total, traitOf, valuesLeft } from "./table.js";

/** Whether two rows of different targets have no possible value of `trait` in common. */
function tellsApart(position, trait) {
  const targetByCode = new Map(); // null for a cell that several targets have
  for (const { row } of position.rows) {
    const [code, target] = [trait.cells[row], data.targets[row]];
    const isShared = targetByCode.has(code) && targetByCode.get(code) !== target;
    targetByCode.set(code, isShared ? null : target);
  }
  const cells = [...targetByCode].map(([code, target]) => ({
    target,
    values: new Set(valuesLeft(position, trait, code)),
  }));
  const areApart = (one, other) =>
    (one.target === null || one.target !== other.target) &&
    ![...one.values].some((value) => other.values.has(value));
  return cells.some((one) => cells.some((other) => areApart(one, other)));
}

/** The entropy of the target, times the mass. */
function doubtIn(masses) {
  const whole = total(masses);
  return total([...masses.values()].map((mass) => mass && mass * Math.log2(whole / mass)));
}

/** The next test, from outside the `skipped` columns. There is none once they settle nothing. */
export function detourTest(position, skipped) {
  if (massesOf(position.rows).size === 1) return null;
  const telling = new Set(data.traits.filter((trait) => tellsApart(position, trait)));
  const hasPrior = position.rows.some(({ row }) => data.priors[row]);
  const doubtAmong = (rows) => doubtIn(massesOf(rows, hasPrior));
  const doubt = doubtAmong(position.rows);
  let best = { test: null, worth: Number.NEGATIVE_INFINITY };
  for (const test of data.tests) {
    if (skipped.has(test.column) || !telling.has(traitOf(test))) continue;
    const groups = rowsByOutcome(position, test).filter((rows) => rows.length);
    const gain = doubt - total(groups.map(doubtAmong));
    const worth = gain > 0 ? gain / test.cost : 0;
    if (groups.length > 1 && worth > best.worth) best = { test, worth };
  }
  return best.test;
}
