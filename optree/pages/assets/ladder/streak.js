// The run of days on which the puzzle was solved. It is read afresh, as another tab may write it.

import { data } from "../common/data.js";
import { recall, remember } from "../common/store.js";

const STREAK_NAME = `streak:${data.id}`;

const isSoundStreak = ({ day, length, best }) =>
  [day, length, best].every((number) => Number.isInteger(number) && number >= 0);

/** The streak as it stands on `day`. Yesterday's is alive until today ends. */
export function streakOn(day) {
  const saved = recall(STREAK_NAME, isSoundStreak) ?? { day: -1, length: 0, best: 0 };
  return { ...saved, length: day - saved.day > 1 ? 0 : saved.length };
}

/** Only a day's first result counts, and none from before the latest. */
export function recordResult(day, solved) {
  const streak = streakOn(day);
  if (day <= streak.day) return;
  const length = solved ? streak.length + 1 : 0;
  remember(STREAK_NAME, { day, length, best: Math.max(streak.best, length) });
}
