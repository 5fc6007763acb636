// A finished game, split into skill and luck as optree/play/analysis.py does it.
//
// Let V be a position's expected score under best play, and Q the same with the player's guess
// forced. Skill is Q - V, and luck is the next position's V less Q. Where Q is infinite, the turn is
// measured with each forbidden outcome costing one more than the dearest other.

import { data } from "../common/data.js";
import { byId, element, fill, say } from "../common/dom.js";
import { shown } from "../common/words.js";
import { candidatesAfter } from "./candidates.js";
import { bestStrategy, OBJECTIVES, strategyWith } from "./exact.js";
import { massesOf, ratio, sumOf } from "./game.js";

const WEIGHT_SCALE = BigInt(data.weightScale);
const positionsOf = new WeakMap(); // for a final position, the one before each of its guesses

/** The expected score of a branch, which has no outcome that its weights forbid. */
function expectedScore({ candidates, turnOf }) {
  const [weights, masses] = [OBJECTIVES.finite(), massesOf(candidates)];
  const costs = candidates.map((word, at) => masses[at] * weights[turnOf.get(word) - 1]);
  return ratio(sumOf(costs), sumOf(masses) * WEIGHT_SCALE);
}

/** V and Q, which are NaN until they are solved, and the `best` guess. */
function priced(position, guess, objective = "own") {
  const results = [
    strategyWith(position, guess, objective),
    bestStrategy(position, objective, guess),
  ];
  if (results.some(({ state, branch }) => state === "solved" && !branch)) {
    return { ...priced(position, guess, "finite"), risky: true };
  }
  const [q, v] = results.map(({ branch }) => (branch ? expectedScore(branch) : Number.NaN));
  const working = results.some(({ state }) => state === "working");
  return q <= v
    ? { q, v: q, best: guess, working }
    : { q, v, best: results[1].branch?.guess, working };
}

/** The last turn is asked for first, as it is the quickest. */
function turnsOf(ending) {
  const { rows, won } = ending;
  if (!positionsOf.has(ending)) {
    const boards = rows.map((_, count) => rows.slice(0, count)).slice(data.after.length);
    positionsOf.set(
      ending,
      boards.map((rows) => ({ rows, candidates: candidatesAfter(rows) })),
    );
  }
  const turns = [];
  let ahead = ratio(OBJECTIVES.finite().at(won ? rows.length - 1 : -1), WEIGHT_SCALE);
  for (const position of positionsOf.get(ending).toReversed()) {
    const { guess } = rows[position.rows.length];
    const turn = priced(position, guess);
    turns.unshift({ ...turn, guess, skill: turn.q - turn.v, luck: ahead - turn.q });
    ahead = turn.v;
  }
  return turns;
}

function figure(number, signDisplay = "exceptZero") {
  const notation = Math.abs(number) < 1e4 ? "standard" : "scientific";
  const digits = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  return number.toLocaleString("en", { signDisplay, notation, ...digits });
}

export function showReview(position) {
  const { ended } = position;
  byId("review-card").hidden = !ended;
  if (!ended) return;
  const turns = turnsOf(position);
  const working = turns.some((turn) => turn.working);
  const missing = working ? "…" : "–";
  const line = ({ guess, best, skill, luck, risky }) => {
    const figures = [skill, luck].map((number) =>
      Number.isNaN(number) ? missing : figure(number),
    );
    const cells = [best ? shown(best) : missing, ...figures].map((text) => element("td", {}, text));
    const name = element("th", { scope: "row" }, shown(guess), risky ? " *" : "");
    return element("tr", {}, name, ...cells);
  };
  fill("review", turns.map(line));
  const unit = data.countsGuesses ? "guesses" : "points, by this page's scoring";
  const notes = [
    !Number.isNaN(turns[0].v) &&
      `Par is ${figure(turns[0].v, "auto")}: the average with best play.`,
    `Figures are in ${unit}.`,
    turns.some((turn) => turn.risky) && "* This guess risked a loss.",
    !working && turns.some((turn) => Number.isNaN(turn.skill)) && "– Too large to solve here.",
  ];
  say("review-notes", notes.filter(Boolean).join(" "));
  byId("review-card").ariaBusy = working;
}
