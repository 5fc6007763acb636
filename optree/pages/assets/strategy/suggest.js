// Heuristic guesses for positions off the tree.

import { data } from "../common/data.js";
import { entropyOver } from "./entropy.js";
import { chancesOf, rules } from "./game.js";

const SUGGESTIONS = 5;
const MOST_PAIRS = 30e6; // of guess and candidate; beyond it the candidates are sampled
const SLICE_MS = 25;

/**
 * The best legal guesses after `rows`, as `{ guess, bits, chance }`. A guess scores its entropy
 * plus its chance of being the answer. `candidates` come likeliest first, and win ties.
 *
 * The work is done in slices, between which the page responds. Once `signal` aborts, it gives null.
 */
export async function suggest(rows, candidates, signal) {
  const others = { allowed: data.guesses, answers: data.answers, candidates: [] }[data.guessFrom];
  const mustWin = rows.length + 1 >= data.maxGuesses;
  const pool = new Set(
    mustWin || candidates.length === 1 ? candidates : [...candidates, ...others],
  );
  const stride = Math.ceil((pool.size * candidates.length) / MOST_PAIRS);
  const sample = candidates.filter((_, at) => at % stride === 0);
  const entropy = entropyOver(rules, sample, chancesOf(sample));
  const chances = chancesOf(candidates);
  const best = [];
  let [at, sliceEnd] = [0, performance.now() + SLICE_MS];
  for (const guess of pool) {
    const chance = chances[at++] ?? 0; // the pool begins with the candidates
    if (at % 64 === 0 && performance.now() > sliceEnd) {
      await new Promise((resume) => setTimeout(resume));
      if (signal?.aborted) return null;
      sliceEnd = performance.now() + SLICE_MS;
    }
    if (rules.objection(guess, rows, data.mode)) continue;
    const bits = Math.max(0, entropy(guess));
    const score = Math.round(1e9 * (mustWin ? chance : bits + chance));
    if (best.length === SUGGESTIONS && score <= best.at(-1).score) continue;
    best.push({ guess, bits, chance, score });
    best.sort((a, b) => b.score - a.score).splice(SUGGESTIONS);
  }
  return best;
}
