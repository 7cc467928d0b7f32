import { isBlank, isObject, type JsonObject, MASK } from "../../../json";

const SECRET_WORDS = "passw(?:or)?d|pwd|passphrase|secret|token|community|credential|authorization|[_-]key\\b";
const USER_DATA = /user_?data/i;
const SECRET_NAME = new RegExp(`${SECRET_WORDS}|${USER_DATA.source}|configdrive`, "i");
/** A name that holds one of the words. Its length is bounded, which keeps every search linear. */
const NAME = `[\\w./-]{0,80}?(?:${SECRET_NAME.source})[\\w.-]{0,80}`;
/** A string as Python or JSON writes it. Ironic cuts long errors short, so the closing quote may be missing. */
const STRING = String.raw`b?(?:'(?:[^'\\]|\\[^])*(?:'|\\?$)|"(?:[^"\\]|\\[^])*(?:"|\\?$))`;
/** Python's pretty printer splits a long string into adjacent ones. */
const VALUE = String.raw`(?:${STRING}(?:\s+${STRING})*|-?\d[\d.]*)`;
const pair = (key: string) => String.raw`['"](?:${key})['"]: ?`;

/** In each, the second group is a secret. BIOS settings and JSON patches keep the name beside the value. */
const NAMED_VALUES = [
  `(${pair(NAME)})(${VALUE})`,
  `(${pair("name|path")}['"]${NAME}['"],\\s*${pair("value")})(${VALUE})`,
  `(${pair("value")})(${VALUE})(?=,\\s*${pair("name|path")}['"]${NAME}['"])`,
];

const RULES: readonly (readonly [RegExp, string])[] = (
  [
    // JSON-schema errors print the whole value that they refuse.
    [String.raw`(Invalid configdrive format: )[^]*`, `$1${MASK}`],
    [String.raw`(\nOn instance[^:\n]{0,200}:)[^]*`, `$1 ${MASK}`],
    ...NAMED_VALUES.map((pattern) => [pattern, `$1'${MASK}'`] as const),
    // JSON inside a JSON string.
    [String.raw`(\\"${NAME}\\": ?\\")(?:\\\\\\"|(?!\\")[^])*`, `$1${MASK}`],
    // Redfish's standard messages.
    [String.raw`(The value ).{1,300}?( for the (?:property|parameter) ['"]?${NAME})`, `$1${MASK}$2`],
    // URLs, and command lines.
    [String.raw`(://)(?:[^\s/]*|[^\s/:[]*:(?!\d+/)\S{1,200})@`, `$1${MASK}@`],
    [String.raw`((?:${SECRET_WORDS}|[?&_-]sig(?:nature)?|[?&]key)=)(?:${STRING}|[^\s&'"]+)`, `$1${MASK}`],
    // Whoever signs a URL chooses the names in its query.
    [String.raw`(/[^\s/?'"]{0,200}\?(?:[\w.%-]{1,80}=)?)[\w%*][^\s'"]*`, `$1${MASK}`],
  ] as const
).map(([pattern, replacement]) => [new RegExp(pattern, "gi"), replacement]);

/** Masks whatever the text itself marks as a secret: by the name beside it, or by its place in a URL. */
export function redact(text: string): string {
  return RULES.reduce((result, [pattern, replacement]) => result.replace(pattern, replacement), text);
}

/** What tells whether an entry is a secret. BIOS settings and JSON patches keep the name beside the value. */
function nameOf(key: string, within: JsonObject): string {
  const label = within.name ?? within.path;
  return key === "value" && typeof label === "string" ? label : key;
}

/** A copy of the same shape, with a mask for all that stands under the name of a secret, or in a URL as one. */
export function maskedCopy<T>(value: T, isSecret = false): T {
  if (Array.isArray(value)) return value.map((item: unknown) => maskedCopy(item, isSecret)) as T;
  if (isObject(value)) {
    const masked = ([key, item]: [string, unknown]) => [
      key,
      maskedCopy(item, isSecret || SECRET_NAME.test(nameOf(key, value))),
    ];
    return Object.fromEntries(Object.entries(value).map(masked)) as T;
  }
  if (isSecret && !isBlank(value) && typeof value !== "boolean") return MASK as T;
  return typeof value === "string" && value.includes("://") ? (redact(value) as T) : value;
}

/** Masking anything shorter would garble messages, and give the value away in doing so. */
const SHORTEST = 4;
/** Enough of a long secret, such as user data, to know it by when the quotation is cut short. */
const OPENING = 40;

/** The secrets that one connection has sent or seen. A server may quote them with nothing to mark them. */
export class Secrets {
  readonly #known = new Set<string>();

  /** `formsOf` gives what may be made of a secret before it is quoted. */
  constructor(private readonly formsOf = (secret: string) => [secret]) {}

  add(value: string): void {
    if (value.trim().length < SHORTEST || value.trim() === MASK) return;
    // Messages are trimmed, and may end in the secret.
    for (const secret of this.formsOf(value).map((form) => form.trim())) {
      const json = JSON.stringify(secret).slice(1, -1);
      const python = json.replaceAll('\\"', '"');
      for (const form of [secret, json, python, python.replaceAll("'", "\\'")]) this.#known.add(form);
    }
  }

  /** Finds the secrets in a request body by their names. */
  learn(value: unknown, name = ""): void {
    if (typeof value === "string" && SECRET_NAME.test(name)) this.add(value);
    if (Array.isArray(value)) for (const item of value) this.learn(item, name);
    if (!isObject(value)) return;
    // The library takes user data as an object too.
    for (const [key, item] of Object.entries(value)) this.learn(item, USER_DATA.test(name) ? name : nameOf(key, value));
  }

  redact(text: string): string {
    // An error from an earlier run may name a secret in the step's arguments, and repeat it in the BMC's own words.
    for (const [, , value = ""] of NAMED_VALUES.flatMap((pattern) => [...text.matchAll(new RegExp(pattern, "gi"))])) {
      this.add(value.replace(/^b?['"]|['"]$/g, "").replace(/\\(['"\\])/g, "$1"));
    }
    const quoted = [...this.#known].filter((secret) => text.includes(secret.slice(0, OPENING)));
    quoted.sort((a, b) => b.length - a.length);
    // Names first: a secret such as "password" would otherwise hide the names that mark the others.
    return quoted.reduce(maskCut, quoted.reduce(maskWhole, redact(text)));
  }

  /** Redacts, in place, the error texts of a reply that is one object or holds lists of them. */
  redactReply(reply: unknown): void {
    if (!isObject(reply)) return;
    const lists = Object.values(reply).filter((value) => Array.isArray(value));
    for (const item of [reply, ...lists.flat()].filter(isObject)) {
      // Without a fault, the reason for maintenance is a person's own text, which a plan compares.
      for (const field of ["last_error", "event", "error", ...(item.fault ? ["maintenance_reason"] : [])]) {
        const text = item[field];
        if (typeof text !== "string") continue;
        // The step that failed may be from an earlier run.
        this.learn([item.clean_step, item.deploy_step, item.service_step]);
        item[field] = this.redact(text);
      }
    }
  }
}

function maskCut(text: string, secret: string): string {
  const at = secret.length > OPENING ? text.indexOf(secret.slice(0, OPENING)) : -1;
  return at < 0 ? text : text.slice(0, at) + MASK;
}

/** Leaves a short secret alone inside a longer word, so that the password "pass" spares "ipmi_password". */
function maskWhole(text: string, secret: string): string {
  return text.replaceAll(secret, (_match, at: number) =>
    secret.length <= 8 && /\w/.test(text.charAt(at - 1) + text.charAt(at + secret.length)) ? secret : MASK,
  );
}
