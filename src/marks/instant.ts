const INSTANT = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(?:Z|([+-]\d\d):?(\d\d))$/;

/** Milliseconds since 1970, for a time in ISO 8601 that gives its offset from UTC. Nothing else is guessed at. */
export function parseInstant(text: string): number | undefined {
  const [, date, time, hours = '+00', minutes = '00'] = INSTANT.exec(text) ?? [];
  const instant = Date.parse(`${date}T${time}${hours}:${minutes}`);
  if (date === undefined || Number.isNaN(instant)) return undefined;
  // Date.parse takes 30 February for a day in March.
  return new Date(date).toISOString().startsWith(date) ? instant : undefined;
}
