// The answers given so far, in the page's address, so that Back, a reload and links work.
//
// They are held by name, as [subject, answer] pairs, and not by their place in the key. So an
// address means the same after the key has been made again with other costs or other rows.

const ADDRESS_PREFIX = "#2/"; // its version. Version 1 had only the place of each answer

export const NOT_SURE = ""; // no outcome is empty

/** The answers in the address, or null if it holds something that cannot be read as answers. */
export function answersInAddress() {
  const { hash } = location;
  if (hash.startsWith(ADDRESS_PREFIX))
    return [...new URLSearchParams(hash.slice(ADDRESS_PREFIX.length))];
  return hash ? null : [];
}

export function putInAddress(answers) {
  location.hash = answers.length ? ADDRESS_PREFIX + new URLSearchParams(answers) : "";
}
