// Numbers and words as the pages print them.

/** A number from a number, or from an exact chance like "459/1000". */
export function share(chance) {
  if (typeof chance === "number") return chance;
  const [over, under = "1"] = chance.split("/");
  const scale = 10n ** 15n;
  const value = Number((BigInt(over) * scale) / BigInt(under)) / Number(scale);
  return over === "0" ? 0 : Math.max(value, Number.EPSILON);
}

/** A chance short of certain never shows as 100%, nor a possible one as 0%. */
export function percent(chance, places = 1) {
  const value = share(chance);
  if (value === 0 || value === 1) return `${value * 100}%`;
  const least = 10 ** -places;
  // Rounded as the command line rounds: an exact chance's half goes up, though no float may hold it.
  const rounded = (typeof chance === "number" ? value : value + 1e-15).toFixed(places + 2);
  const shown = (rounded * 100).toFixed(places);
  if (Number(shown) === 0) return `<${least.toFixed(places)}%`;
  return Number(shown) >= 100 ? `>${(100 - least).toFixed(places)}%` : `${shown}%`;
}

/** In whole points. Sampling shows no certainty. */
export const sampled = (chance) => percent(Math.min(Math.max(chance, 0.001), 0.999), 0);

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

/** What a word comes to when it is not given, if that is everything. */
export const leftOut = (help) => (/left out, (all|as far)/.test(help) ? "all" : undefined);

/** The engine writes for any terminal; a page can do better. */
export const typeset = (text) => text.replaceAll(" -> ", "\u00a0→\u00a0");

/** A step's line, less whose turn is next: the page has a heading for that. */
export const news = (line) => typeset(line.replace(/\. Round \d+: .*?'s turn\./, "."));
