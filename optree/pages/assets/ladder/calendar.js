// Days are numbered by the local date alone, so one of 23 or 25 hours is still one day.

const DAY_MS = 86_400_000;

export function today() {
  const now = new Date();
  return Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / DAY_MS;
}

export const isoDate = (day) => new Date(day * DAY_MS).toISOString().slice(0, 10);

export const longDate = (day) =>
  new Date(day * DAY_MS).toLocaleDateString("en-GB", { dateStyle: "full", timeZone: "UTC" });
