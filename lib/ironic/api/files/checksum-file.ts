// A checksum file, read by the rules of Ironic's own parser. They are narrower than those of `sha256sum --check`.

const DIGEST = "[\\da-f]{32}|[\\da-f]{64}|[\\da-f]{128}";
const BARE = new RegExp(`^(?:${DIGEST})$`, "i");
const AT_AN_END = new RegExp(`^(${DIGEST})\\s|\\s(${DIGEST})$`, "i");
/** Unlike `trim`, Python's `strip` leaves a byte order mark, which then hides the first digest. */
const OUTER_SPACE = /^[ \t\r\f\v]+|[ \t\r\f\v]+$/g;

/** The digest that Ironic would take for the image of this file name, if it would find one. */
export function digestIn(text: string, name: string): string | undefined {
  const lines = text.split("\n").flatMap((line) => line.replace(OUTER_SPACE, "") || []);
  const [only = ""] = lines;
  if (lines.length === 1 && !only.includes(" ")) return BARE.test(only) ? only.toLowerCase() : undefined;

  const naming = patternFor(name);
  const digests = lines
    .filter((line) => !line.startsWith("#") && naming?.test(line))
    .flatMap((line) => AT_AN_END.exec(line)?.slice(1).find(Boolean) ?? []);
  return digests[0]?.toLowerCase();
}

/** Ironic puts the name into its patterns as it is, so one with a "+" matches no line of its own. */
function patternFor(name: string): RegExp | undefined {
  try {
    return new RegExp(`\\s[*]?${name}$|\\s\\(${name}\\)\\s`);
  } catch {
    return undefined;
  }
}
