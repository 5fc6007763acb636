// The exact search, by branch and bound. docs/proofs/methods.md gives the reason for every rule.

import { Memo, Position } from "./memo.js";

const SMALL = 20; // up to this many answers, the quickest guesses to find are tried before the others

export class Search {
  #memo = new Memo();

  constructor(table, pools, costs) {
    this.table = table;
    this.pools = pools;
    this.costs = costs;
  }

  /** The position before any guess, in which all the answers fit and `guesses` are legal. */
  start(guesses) {
    const answers = [...Array(this.table.width).keys()];
    const position = this.#position(answers, 0, this.pools.counted(guesses, answers));
    return Object.assign(position, { facts: [], legal: position.above });
  }

  /**
   * The least cost of `position` if that is below `beta`, and then its `guess` attains it.
   * Otherwise a lower bound of at least `beta`. `onBetter` hears of each guess that leads so far.
   */
  value(position, beta, onBetter = null) {
    // 1. What is known already, or follows from one look at each guess.
    if (position.solved || this.#scan(position, beta) >= beta) return position.bound;

    // 2. The guesses, most promising first, until one meets the lower bound.
    let best = beta;
    for (const { guess, bound, pool } of this.#shortlist(position, beta)) {
      if (bound >= best) break;
      const cost = this.costOf(guess, position, best, pool);
      if (cost >= best) continue;
      best = cost;
      position.guess = guess;
      onBetter?.(guess);
      if (best <= position.bound) break;
    }
    position.solved = best < beta;
    position.bound = best;
    return best;
  }

  /** As `value`, with `guess` played first. */
  costOf(guess, position, beta, pool = position.legal) {
    const { answers, depth } = position;

    // 1. The groups' sizes.
    let total = answers.includes(guess) ? this.costs.charges[depth][guess] : this.costs.zero;
    const open = [];
    for (const group of this.table.groups(guess, answers)) {
      const bound = this.costs.capacityBound(group, depth + 1, pool.ceilings[0]);
      total += bound;
      if (!this.#isTrivial(group, depth + 1))
        open.push(new Position(group, depth + 1, pool, bound));
    }
    if (total >= beta) return total;

    // 2. Whether any answer of a small group tells all the others apart.
    for (const below of open) {
      if (below.answers.length > SMALL) continue;
      const others = total - below.bound;
      total = others + this.#glance(below);
      if (total >= beta) return total;
    }

    // 3. The memo.
    open.sort((a, b) => b.answers.length - a.answers.length);
    for (let at = 0; at < open.length; at++) {
      total -= open[at].bound;
      open[at] = this.#recalled(open[at], guess, position);
      total += open[at].bound;
      if (total >= beta) return total;
    }

    // 4. A scan of each group, and only then a search. Each is asked for all that is missing.
    for (const below of open) {
      const others = total - below.bound;
      total = others + this.#scan(below, beta - others);
      if (total >= beta) return total;
    }
    if (this.pools.mode !== "normal") open.reverse(); // near-twins are lost soonest, and are few
    for (const below of open) {
      const others = total - below.bound;
      total = others + this.value(below, beta - others);
      if (total >= beta) return total;
    }
    return total;
  }

  /** The positions that `guess` leads to, each solved. Its cost must not be forbidden. */
  *after(guess, position) {
    for (const group of this.table.groups(guess, position.answers)) {
      const fresh = this.#position(group, position.depth + 1, position.legal ?? position.above);
      const below = fresh.solved ? fresh : this.#recalled(fresh, guess, position);
      this.value(below, this.costs.forbidden);
      yield below;
    }
  }

  #position(answers, depth, above) {
    const bound = this.costs.capacityBound(answers, depth, above.ceilings[0]);
    const position = new Position(answers, depth, above, bound);
    if (this.#isTrivial(answers, depth))
      Object.assign(position, { solved: true, guess: answers[0] });
    return position;
  }

  /** Whether guessing the heaviest answer is best, and so meets the capacity bound. */
  #isTrivial(answers, depth) {
    const left = this.costs.guessesLeft - depth;
    return left === 0 || (this.costs.rising && (left === 1 || answers.length <= 2));
  }

  #recalled(below, guess, position) {
    below.facts = this.pools.factsAfter(position.facts, guess, below.answers[0]);
    return this.#memo.recall(below);
  }

  /** Raises the bound by the answers' own split bounds. Any other guess at best splits perfectly. */
  #glance(position) {
    const { table, costs } = this;
    const { answers, depth } = position;
    let least = costs.total(answers, depth + 1);
    const needed = costs.groupsNeeded(answers, depth, least + costs.mostSaved(answers, depth));
    for (let at = 0; at < answers.length && least > position.bound; at++) {
      if (table.count(answers[at], answers, needed) < needed) continue;
      const bound = table.splitBound(answers[at], answers, costs, depth);
      if (bound < least) least = bound;
    }
    if (least > position.bound) position.bound = least;
    return position.bound;
  }

  /** Raises the bound to the least split bound of any guess, or to `beta` if that is lower. */
  #scan(position, beta) {
    if (position.solved || position.scanned || position.bound >= beta) return position.bound;
    const { costs, pools } = this;
    const { answers, depth } = position;
    const worths = pools.questions.worths(answers);
    let least = this.#scanOf(position, { guesses: answers }, worths, beta);
    if (least > position.bound && costs.groupsNeeded(answers, depth, least) <= answers.length) {
      least = this.#scanOf(position, this.#legal(position), worths, least);
    }
    position.scanned = least < beta;
    if (least > position.bound) position.bound = least;
    this.#memo.remember(position);
    return position.bound;
  }

  /**
   * The same for some `guesses`: a pool with its `ceilings`, or else the answers, which may win at
   * once. Only those that make enough groups are looked at closely.
   */
  #scanOf(position, { guesses, ceilings }, worths, beta) {
    const { table, costs } = this;
    const { questions } = this.pools;
    const { answers, depth } = position;
    const saving = ceilings ? costs.zero : costs.mostSaved(answers, depth);
    let least = beta;
    let needed = costs.groupsNeeded(answers, depth, least + saving);
    for (let at = 0; at < guesses.length && (!ceilings || ceilings[at] >= needed); at++) {
      const guess = guesses[at];
      if (questions.ceiling(guess, worths) < needed) continue;
      if (table.count(guess, answers, needed) < needed) continue;
      const bound = table.splitBound(guess, answers, costs, depth);
      if (bound >= least) continue;
      least = bound;
      position.guess = guess;
      needed = costs.groupsNeeded(answers, depth, least + saving);
      if (needed > answers.length || least <= position.bound) break;
    }
    return least;
  }

  #legal(position) {
    position.legal ??= this.pools.legalIn(position);
    return position.legal;
  }

  /** The guesses that may cost less than `beta`, by rising bound, each with the pool to go on. */
  *#shortlist(position, beta) {
    const { table, costs } = this;
    const { answers, depth, guess: first } = position;
    const legal = this.#legal(position);
    const small = answers.length <= SMALL;
    if (small) yield { guess: first, bound: position.bound, pool: legal };
    const pool = legal.answers === answers ? legal : this.pools.counted(legal.guesses, answers);
    const entries = [];
    for (const guess of pool.guesses) {
      const bound = table.splitBound(guess, answers, costs, depth);
      if (bound < beta && !(small && guess === first)) entries.push({ guess, bound, pool });
    }
    yield* entries.sort((a, b) => Number(a.bound - b.bound));
  }
}
