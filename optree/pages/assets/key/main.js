// A key to tap through.

import { data } from "../common/data.js";
import { byId, element, grouped, joined, percent, say } from "../common/dom.js";
import { startTheme } from "../common/theme.js";
import { answersInAddress, NOT_SURE, putInAddress } from "./address.js";
import { measureInWords, readNumber, rulesOut } from "./measure.js";
import { chancesAmong, traitOf } from "./table.js";
import { answerFor, isMeasure, subjectOf, walk } from "./walk.js";

// Longer than the gap in a double tap, and shorter than it takes to read a question.
const PAUSE_AFTER_A_TAP_MS = 400;

let place; // where the address leads

const text = (tag, words) => element(tag, { dir: "auto" }, words);

const inQuotes = (words) => `“${words}”`;

/** The controls rest for a moment, or the second half of a double tap would answer unseen. */
function goTo(answers) {
  byId("key").disabled = true;
  setTimeout(() => {
    byId("key").disabled = false;
  }, PAUSE_AFTER_A_TAP_MS);
  putInAddress(answers);
}

const givenSoFar = () => place.trail.map((step) => step.given);

const goBackTo = (count) => goTo(givenSoFar().slice(0, count));

/** Unused answers are kept, as the key may yet ask for them. */
function answerWith(answer, subject = subjectOf(place.test)) {
  const others = place.unused.filter(([other]) => other !== subject);
  goTo([...givenSoFar(), [subject, answer], ...others]);
}

function onNumber(event) {
  event.preventDefault();
  const { test } = place;
  const { unit } = traitOf(test);
  const { answer, fault } = readNumber(byId("number").value, unit, test.threshold);
  if (fault) return say("number-fault", fault);
  const clash = givenSoFar().find(
    ([subject, limit]) => subject === test.column && rulesOut(limit, Number(answer)),
  );
  if (!clash) return answerWith(answer);
  const earlier = inQuotes(measureInWords(clash[1], unit));
  say("number-fault", `You answered ${earlier} before. To change that, choose it below.`);
}

/** What was asked, and what was said. */
function inWords({ given: [subject, answer], test, outcome }) {
  if (!outcome) return [subject, "not sure"];
  if (isMeasure(test)) return [subject, measureInWords(answer, traitOf(test).unit)];
  return [test.text, outcome.label];
}

function showTrail() {
  const item = ([asked, said], count) => {
    const click = () => goBackTo(count);
    return element(
      "li",
      {},
      element("button", { click }, text("span", asked), text("strong", said)),
    );
  };
  byId("trail").replaceChildren(...place.trail.map(inWords).map(item));
  byId("answers").hidden = byId("back").disabled = !place.trail.length;
  byId("restart").disabled = !location.hash;
}

function noticeFor(answers) {
  if (!answers) return "This address is damaged, or from an older key, so the key starts again.";
  const unused = place.unused
    .filter(([, answer]) => answer !== NOT_SURE)
    .map(([subject, answer]) => inQuotes(`${subject}: ${measureInWords(answer)}`));
  const notUsed = `It has not used ${joined(unused, "conjunction")}.`;
  return unused.length ? `The key has changed since this address was saved. ${notUsed}` : "";
}

function showStep(above, heading, remark) {
  byId("above").textContent = above;
  byId("heading").textContent = heading;
  byId("remark").textContent = remark;
  byId("remark").hidden = !remark;
}

const chanceLine = ([target, chance]) =>
  element("li", {}, text("span", target), element("strong", {}, percent(chance, 0)));

function showEnding({ remark, skipped }, chances) {
  const [[likeliest, chance], another] = chances;
  const isTied = another?.[1] === chance;
  const above = another && !isTied ? `${data.target}, most likely` : data.target;
  const without = joined([...skipped].map(inQuotes), "disjunction");
  const offTheKey = another ? `without ${without}, no test separates them` : "";
  showStep(
    above,
    isTied ? `One of these ${grouped(chances.length)}` : likeliest,
    remark ?? offTheKey,
  );
  byId("chances").replaceChildren(...chances.map(chanceLine));
}

function showNumberField(test) {
  const { values, unit } = traitOf(test);
  Object.assign(byId("number"), {
    value: "",
    placeholder: `A number: ${values[0]} to ${values.at(-1)}${unit}`,
    inputMode: Number(values[0]) < 0 ? "text" : "decimal", // a decimal keypad has no minus
  });
  say("number-fault", "");
}

function showQuestion({ test, outcomes, trail }, chances) {
  const labelOf = (outcome) =>
    isMeasure(test) ? measureInWords(answerFor(test, outcome), traitOf(test).unit) : outcome.label;
  const button = (outcome) => {
    const click = () => answerWith(answerFor(test, outcome));
    return element("button", { dir: "auto", click }, labelOf(outcome));
  };
  const branch = (outcome) => {
    const targets = chancesAmong(outcome.rows).map(([target]) => target);
    return [text("dt", labelOf(outcome)), text("dd", targets.join(", "))];
  };
  showStep(`Question ${trail.length + 1}`, test.text, test.costText);
  byId("outcomes").replaceChildren(...outcomes.map(button));
  byId("branches").replaceChildren(...outcomes.flatMap(branch));
  byId("unsure").open = false;
  byId("measure").hidden = !isMeasure(test);
  if (isMeasure(test)) showNumberField(test);
  byId("possible-count").textContent = `${data.target}: ${grouped(chances.length)} still possible`;
  byId("verdicts").replaceChildren(...chances.map(chanceLine));
}

function show() {
  const answers = answersInAddress();
  place = walk(answers ?? []);
  const [ended, chances] = [!place.test, chancesAmong(place.rows)];
  say("notice", noticeFor(answers));
  showTrail();
  (ended ? showEnding : showQuestion)(place, chances);
  byId("asking").hidden = byId("possible").hidden = ended;
  byId("chances").hidden = !ended || chances.length === 1;
  byId("detour").hidden = ended || !place.skipped.size;
  byId("facts").hidden = place.skipped.size > 0;
  byId("step").classList.toggle("ended", ended);
}

startTheme();
byId("facts").textContent = data.facts;
byId("back").addEventListener("click", () => goBackTo(-1));
byId("restart").addEventListener("click", () => goBackTo(0));
byId("skip").addEventListener("click", () => answerWith(NOT_SURE, place.test.column));
byId("measure").addEventListener("submit", onNumber);
addEventListener("hashchange", () => {
  show();
  scrollTo(0, 0);
  byId("heading").focus();
});
show();
