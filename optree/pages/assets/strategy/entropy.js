// The entropy of many guesses over the same candidates, fast enough for a phone.
//
// A reply's number is the sum of one share for each letter of the guess. The shares of a letter, in
// given places, are worked out once for all the candidates. They then serve twice:
// - added together, 32 bits at a time, they give a guess's replies;
// - the sum of their own entropies is a ceiling on the guess's, as the reply says no more than its
//   parts. Most guesses are dismissed by that alone.

/** The places where `letter` stands among `letters`, as bits. */
function placesOf(letter, letters) {
  let places = 0;
  for (let at = 0; at < letters.length; at++) if (letters[at] === letter) places |= 1 << at;
  return places;
}

export class Entropies {
  #shares = new Map(); // by letter, then by its places in the guess

  constructor(rules, candidates, chances) {
    this.rules = rules;
    this.candidates = candidates.map((word) => [...word]);
    this.chances = Float64Array.from(chances);
    this.mass = new Float64Array(rules.replyCount); // scratch space, all zero between uses
    this.sums = this.#emptyNumbers();
  }

  /** The entropy of the reply to `guess`, in bits. */
  of(guess) {
    const sums = this.sums.packed.fill(0);
    for (const { packed } of this.#sharesOf(guess)) {
      for (let at = 0; at < sums.length; at++) sums[at] += packed[at];
    }
    return this.#entropy(this.sums.numbers);
  }

  /** At least `of(guess)`, and much quicker. */
  ceiling(guess) {
    return this.#sharesOf(guess).reduce((sum, share) => sum + share.bits, 0);
  }

  #sharesOf(guess) {
    const letters = [...guess];
    const shares = [];
    for (let at = 0; at < letters.length; at++) {
      const letter = letters[at];
      if (letters.indexOf(letter) < at) continue;
      if (!this.#shares.has(letter)) {
        const inAnswers = this.candidates.map((word) => placesOf(letter, word));
        this.#shares.set(letter, { inAnswers, byPlaces: [] });
      }
      const { inAnswers, byPlaces } = this.#shares.get(letter);
      const inGuess = placesOf(letter, letters);
      byPlaces[inGuess] ??= this.#newShare(inGuess, inAnswers);
      shares.push(byPlaces[inGuess]);
    }
    return shares;
  }

  #newShare(inGuess, inAnswers) {
    const { numbers, packed } = this.#emptyNumbers();
    const known = [];
    for (let at = 0; at < inAnswers.length; at++) {
      known[inAnswers[at]] ??= this.rules.share(inGuess, inAnswers[at]);
      numbers[at] = known[inAnswers[at]];
    }
    return { packed, bits: this.#entropy(numbers) };
  }

  /** Room for a reply's number for each candidate, and the same memory as 32-bit words. */
  #emptyNumbers() {
    const Numbers = [Uint8Array, Uint16Array, Uint32Array].find(
      (type) => this.rules.replyCount <= 256 ** type.BYTES_PER_ELEMENT,
    );
    const packed = new Int32Array(Math.ceil((this.chances.length * Numbers.BYTES_PER_ELEMENT) / 4));
    return { numbers: new Numbers(packed.buffer), packed };
  }

  #entropy(numbers) {
    const { chances, mass } = this;
    for (let at = 0; at < chances.length; at++) mass[numbers[at]] += chances[at];
    const sparse = chances.length < mass.length; // then visit only the replies that occur
    let bits = 0;
    for (let at = Math.min(chances.length, mass.length) - 1; at >= 0; at--) {
      const reply = sparse ? numbers[at] : at;
      if (mass[reply] > 0) bits -= mass[reply] * Math.log2(mass[reply]);
      mass[reply] = 0;
    }
    return Math.max(0, bits);
  }
}
