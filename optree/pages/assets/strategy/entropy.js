// The entropy of many guesses over the same candidates, fast enough for a phone.

/** Each letter of `word`, with the places where it stands as bits. */
function placesOf(word) {
  const places = new Map();
  let bit = 1;
  for (const letter of word) {
    places.set(letter, (places.get(letter) ?? 0) | bit);
    bit <<= 1;
  }
  return places;
}

/**
 * Returns a function from a guess to the entropy of its reply, in bits.
 *
 * A reply's number is the sum of one share for each letter of the guess. The shares of a letter
 * against all the candidates are worked out once, and added 32 bits at a time.
 */
export function entropyOver(rules, candidates, chances) {
  const count = candidates.length;
  const Lanes =
    rules.replyCount <= 2 ** 8
      ? Uint8Array
      : rules.replyCount <= 2 ** 16
        ? Uint16Array
        : Int32Array;
  const sums = new Int32Array(Math.ceil((count * Lanes.BYTES_PER_ELEMENT) / 4));
  const replies = new Lanes(sums.buffer);
  const weights = Float64Array.from(chances);
  const mass = new Float64Array(rules.replyCount);
  const inCandidates = candidates.map(placesOf);
  const known = new Map();

  function sharesOf(letter, inGuess) {
    const key = letter.codePointAt(0) * 2 ** 12 + inGuess;
    if (!known.has(key)) {
      const shares = new Int32Array(sums.length);
      const lanes = new Lanes(shares.buffer);
      for (let at = 0; at < count; at++) {
        const inAnswer = inCandidates[at].get(letter);
        if (inAnswer) lanes[at] = rules.share(inGuess, inAnswer);
      }
      known.set(key, shares);
    }
    return known.get(key);
  }

  return (guess) => {
    sums.fill(0);
    for (const [letter, inGuess] of placesOf(guess)) addInto(sums, sharesOf(letter, inGuess));
    return entropyOf(replies, weights, mass);
  };
}

function addInto(sums, shares) {
  for (let at = 0; at < sums.length; at++) sums[at] += shares[at];
}

/** `mass` is scratch space with an entry for each reply. It is all zero before and after. */
function entropyOf(replies, weights, mass) {
  const count = weights.length;
  for (let at = 0; at < count; at++) mass[replies[at]] += weights[at];
  const sparse = count < mass.length; // then it is quicker to visit only the replies that occur
  let bits = 0;
  for (let at = Math.min(count, mass.length) - 1; at >= 0; at--) {
    const reply = sparse ? replies[at] : at;
    if (mass[reply] > 0) bits -= mass[reply] * Math.log2(mass[reply]);
    mass[reply] = 0;
  }
  return bits;
}
