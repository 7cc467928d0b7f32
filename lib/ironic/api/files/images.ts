import { createHash } from "node:crypto";
import { Cache } from "../../../cache";
import { systemClock } from "../../../clock";
import type { Json, JsonObject } from "../../../json";
import { algorithmOf, checksumIn, imageUrlIn, literalDigestIn } from "../../model";
import { Transport, type HttpRequest } from "../http/transport";
import { CHECKSUM_FILE_BYTES, IMAGE_CHECK_SECONDS } from "../limits";
import { download, type Download } from "./download";

export interface ImageLook {
  /** What is surely wrong, in a sentence. No answer is not a failure: it may be that only Ironic can reach the server. */
  problem?: string | undefined;
  /** The digest that the image is said to have, by its checksum or its checksum file. */
  digest?: string | undefined;
}

/** Looks at the images that an `instance_info` names, on their own servers. */
export class Images {
  /** An image is large, and many machines get the same one. */
  readonly #hashes = new Cache(systemClock);

  /** Finds the image, and reads its checksum file. */
  async look(info: JsonObject, signal?: AbortSignal): Promise<ImageLook> {
    const { problem, digest } = await find(info, signal);
    return { problem, digest };
  }

  /** The same, and then fetches the image to compare it with its digest. */
  async verify(info: JsonObject, signal?: AbortSignal): Promise<ImageLook> {
    const { problem, digest, image, reply } = await find(info, signal);
    const algorithm = digest && algorithmOf(digest);
    if (problem || !image || !algorithm || !reply || reply.status >= 300) return { problem, digest };

    const { etag, "last-modified": modified, "content-length": length } = reply.headers;
    const key = [image.href, digest, etag, modified, length];
    const actual = await this.#hashes.get(key, (signal) => hashOf(image, algorithm, signal), { signal });
    if (!actual || actual === digest) return { digest };
    return { digest, problem: `The image ${shown(image)} has the ${algorithm} digest ${actual}, and not ${digest}.` };
  }
}

async function find(info: JsonObject, signal?: AbortSignal): Promise<ImageLook & { image?: URL; reply?: Download }> {
  const source = imageUrlIn(info);
  const [image, sums] = [httpUrlIn(source), httpUrlIn(checksumIn(info))];
  const reply = image && (await headOf(image, signal));
  const found = { image, reply, digest: literalDigestIn(info) };
  const problem =
    image && reply?.status === 404 ? `The image ${shown(image)} does not exist: its server answers 404.` : undefined;

  const file = sums && (await askBriefly({ method: "GET", url: sums }, signal));
  if (!sums || !file || typeof source !== "string") return { ...found, problem };
  if (file.status === 404)
    return { problem: problem ?? `The checksum file ${shown(sums)} does not exist: its server answers 404.` };
  if (file.status !== 200) return { ...found, problem };

  // Some releases of Ironic go by the address that the image redirects to.
  const names = [reply?.url.pathname ?? source, source].map(fileNameOf);
  const digest = names.map((name) => digestIn(file.body.toString(), name)).find(Boolean);
  const unlisted = `The checksum file ${shown(sums)} has no line for ${names[1]} that Ironic can read. ${FORMS}`;
  return { ...found, digest, problem: problem ?? (digest ? undefined : unlisted) };
}

const FORMS = 'It takes "DIGEST  NAME" and "SHA256 (NAME) = DIGEST", with no folder and no "+" in the name.';

/** A URL may be signed for GET alone, and some servers know no other method. */
async function headOf(url: URL, signal?: AbortSignal): Promise<Download | undefined> {
  const head = await askBriefly({ method: "HEAD", url }, signal);
  if (!head || head.status < 400) return head;
  return askBriefly({ method: "GET", url, headers: { range: "bytes=0-0" }, take: () => "enough" }, signal);
}

async function hashOf(url: URL, algorithm: string, signal: AbortSignal): Promise<string | undefined> {
  const hash = createHash(algorithm);
  const reply = await ask({ method: "GET", url, take: (chunk) => void hash.update(chunk), signal }, signal);
  return reply?.status === 200 ? hash.digest("hex") : undefined;
}

function askBriefly(request: HttpRequest, signal?: AbortSignal): Promise<Download | undefined> {
  const limit = AbortSignal.any([AbortSignal.timeout(IMAGE_CHECK_SECONDS * 1000), ...(signal ? [signal] : [])]);
  return ask({ ...request, signal: limit, limit: CHECKSUM_FILE_BYTES }, signal);
}

/** Undefined where there is no answer. Only `signal` makes it throw. */
function ask(request: HttpRequest, signal?: AbortSignal): Promise<Download | undefined> {
  const transport = new Transport();
  return download(transport, request)
    .catch(() => signal?.throwIfAborted() ?? undefined)
    .finally(() => transport.close());
}

function httpUrlIn(value: Json | undefined): URL | undefined {
  const url = typeof value === "string" ? URL.parse(value) : null;
  return url && /^https?:$/.test(url.protocol) ? url : undefined;
}

/** As it is written, since Ironic does not decode it. */
const fileNameOf = (address: string) => address.split(/[?#]/)[0]?.split("/").at(-1) ?? "";

/** The query and the credentials may be secret. */
const shown = ({ origin, pathname }: URL) => origin + pathname;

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
