// What the browser remembers. The store may be blocked, full or damaged, and the page goes on.

const VERSION = 1;
const unsaved = new Map(); // what the store refused lasts as long as the page

/** The record saved under `name`, if it is of this version and `isSound` accepts it, or null. */
export function recall(name, isSound) {
  try {
    const record = JSON.parse(unsaved.get(name) ?? localStorage.getItem(`optree:${name}`));
    return record.version === VERSION && isSound(record) ? record : null;
  } catch {
    return null;
  }
}

export function remember(name, record) {
  const text = JSON.stringify({ ...record, version: VERSION });
  try {
    localStorage.setItem(`optree:${name}`, text);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, text);
  }
}
