import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, existsSync, renameSync, rmSync, statSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { type Dispatcher, EnvHttpProxyAgent, fetch } from "undici";
import { placeFor, SetupError } from "../../host";

/** The path of a file that the user names by its path or its URL. */
export async function localFile(source: string): Promise<string> {
  if (/^https?:\/\//i.test(source)) return download(source);
  const found = statSync(source, { throwIfNoEntry: false });
  if (found?.isFile() && found.size > 0) return source;
  throw new SetupError(`${source} is neither a file with something in it nor an http or https URL.`);
}

/** Each URL is fetched once, so that a later start needs no network. */
async function download(url: string): Promise<string> {
  const place = placeFor("downloads", url);
  if (existsSync(place)) return place;
  // A URL's user or query may be a credential.
  const shown = url.replace(/\/\/[^/]*@/, "//").replace(/[?#].*/s, "");
  const partial = `${place}.${process.pid}`;
  const dispatcher = new EnvHttpProxyAgent();
  console.error(`Downloading ${shown}`);
  try {
    const { ok, status, body } = await fetch(url, { dispatcher });
    if (!ok || !body) throw new Error(`the server answers ${status}`);
    await pipeline(body, createWriteStream(partial));
    const [wanted, hash] = [await publishedDigest(new URL(url), dispatcher), createHash("sha256")];
    await pipeline(createReadStream(partial), hash);
    const actual = hash.digest("hex");
    if (actual !== wanted) throw new Error(`its SHA-256 is ${actual}, and should be ${wanted}`);
    renameSync(partial, place);
    return place;
  } catch (error) {
    const { message } = ((error as Error).cause ?? error) as Error;
    throw new SetupError(
      `Could not download ${shown}: ${message.replaceAll(url, shown)}. Correct the URL, or give a file.`,
    );
  } finally {
    rmSync(partial, { force: true });
    await dispatcher.destroy();
  }
}

/** From the URL's own fragment, or else from the checksum file beside it. */
async function publishedDigest(url: URL, dispatcher: Dispatcher): Promise<string> {
  url.pathname += ".sha256";
  const text = url.hash || (await fetch(url, { dispatcher }).then((reply) => (reply.ok ? reply.text() : "")));
  const [digest] = /\b[\da-f]{64}\b/i.exec(text) ?? [];
  if (!digest) throw new Error("it has no checksum, in #sha256=DIGEST at the URL's end or in a .sha256 file beside it");
  return digest.toLowerCase();
}
