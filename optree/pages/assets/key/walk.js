// Where some answers lead: along the key, and by a detour once a question has been skipped.
//
// In the key, an outcome leads `to` a step's number, from 1, or to an ending with a `remark`.

import { data } from "../common/data.js";
import { NOT_SURE } from "./address.js";
import { detourTest } from "./detour.js";
import { limitsAt, sideOf } from "./measure.js";
import { firstPosition, outcomesOf, positionAfter, testNamed } from "./table.js";

export const isMeasure = (test) => test.threshold !== null;

/** What an answer is kept under. One number serves every question about its column. */
export const subjectOf = (test) => (isMeasure(test) ? test.column : test.name);

/** The answer that stands for an `outcome` of `test`. */
export const answerFor = (test, { place, value }) =>
  isMeasure(test) ? limitsAt(test.threshold)[place] : value;

function outcomeFor(test, outcomes, [subject, answer]) {
  if (subject !== subjectOf(test)) return undefined;
  return outcomes.find(({ place, value }) =>
    isMeasure(test) ? place === sideOf(answer, Number(test.threshold)) : value === answer,
  );
}

/**
 * Goes as far as `answers` do, to a position and its next `test` with its `outcomes`.
 * At the end there is no test, and the key may have a `remark`.
 *
 * The `trail` has each answer that was needed, once, with the test that first needed it. The others
 * are `unused`. Any columns that were `skipped` have led off the key.
 */
export function walk(answers) {
  const [trail, skipped] = [new Map(), new Set()];
  let [position, to] = [firstPosition(), data.start];
  const stepAt = () => (typeof to === "number" ? data.steps[to - 1] : null);
  const stop = (details) => ({
    ...position,
    trail: [...trail.values()],
    unused: answers.filter((given) => !trail.has(given)),
    skipped,
    ...details,
  });
  for (;;) {
    const test = skipped.size ? detourTest(position, skipped) : testNamed(stepAt()?.test);
    if (!test) return stop({ remark: to.remark });
    const outcomes = outcomesOf(position, test);
    const given =
      answers.find((answer) => outcomeFor(test, outcomes, answer)) ??
      answers.find(([subject, answer]) => subject === test.column && answer === NOT_SURE);
    if (!given) return stop({ test, outcomes });
    const outcome = outcomeFor(test, outcomes, given);
    if (!trail.has(given)) trail.set(given, { given, test, outcome });
    if (!outcome) skipped.add(test.column);
    else position = positionAfter(position, test, outcome);
    if (!skipped.size) to = new Map(stepAt().next).get(outcome.value);
  }
}
