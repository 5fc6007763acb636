// A word, scrambled for a link. That stops a glance, and is not meant to stop a programmer.
//
// A token is a version digit, then bytes: a salt, and the word and its checksum, scrambled.

const TOKEN_VERSION = "1";
const DIGITS = "BCDFGHJKLMNPQRST"; // base 16 with no vowel or numeral, so that it spells nothing

const checksum = (bytes) => bytes.reduce((sum, byte) => (31 * sum + byte) & 255, 0);

/** Its own inverse. */
function scramble(bytes, salt) {
  let state = salt;
  return bytes.map((byte) => {
    state = Math.imul(state + 1, 0x9e3779b1);
    return byte ^ (state >>> 24);
  });
}

export function hideWord(word) {
  const salt = Math.floor(256 * Math.random());
  const plain = new TextEncoder().encode(word);
  const bytes = [salt, ...scramble([checksum(plain), ...plain], salt)];
  return TOKEN_VERSION + bytes.map((byte) => DIGITS[byte >> 4] + DIGITS[byte & 15]).join("");
}

/** The word in `token`, or null if the token is damaged. */
export function revealWord(token) {
  if (!new RegExp(`^${TOKEN_VERSION}([${DIGITS}]{2})+$`).test(token)) return null;
  const pairs = token.slice(1).match(/../g);
  const [salt, ...bytes] = pairs.map(([x, y]) => 16 * DIGITS.indexOf(x) + DIGITS.indexOf(y));
  const [sum, ...plain] = scramble(bytes, salt);
  return sum === checksum(plain) ? new TextDecoder().decode(Uint8Array.from(plain)) : null;
}
