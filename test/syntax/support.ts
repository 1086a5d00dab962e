export const filesOf = (sources) =>
  Object.entries(sources).map(([path, text]) => ({ path, content: Buffer.from(text as string) }));
