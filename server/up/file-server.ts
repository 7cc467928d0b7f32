import { createHash, timingSafeEqual } from "node:crypto";
import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import http from "node:http";
import https from "node:https";
import { basename, join } from "node:path";
import { unescape } from "node:querystring";
import { pipeline } from "node:stream/promises";
import sendFile from "send";
import { listen } from "../http";

export interface FileServerOptions {
  address: string;
  port: number;
  /** The same files again, for BMCs that take them in no other way. */
  secure?: { port: number; cert: string; key: string } | undefined;
  /** Served under /SECRET/images. */
  images: string;
  imageSecret: string;
  /** Their checksums, and nothing else, are also under /images. */
  hadPublicImages?: boolean | undefined;
  /** Ironic's boot ISOs, which hold the agents' tokens. They are served under /SECRET. */
  bootFiles: string;
  bootSecret: string;
}

const ALL_SUMS = "SHA256SUMS";
const ONE_SUM = ".sha256";

const isChecksumFile = (name: string) => name === ALL_SUMS || name.endsWith(ONE_SUM);
const digestOf = (text: string) => createHash("sha256").update(text).digest();
const statOf = (file: string) => stat(file).catch(() => undefined);

/** Checksum files for a folder of images. An image is read once for as long as it stays the same. */
class Checksums {
  private readonly known = new Map<string, { version: string; sum: Promise<string> }>();

  constructor(private readonly folder: string) {}

  /** The text of SHA256SUMS or NAME.sha256, unless the folder has such a file itself. */
  async file(name: string): Promise<string | undefined> {
    if (!isChecksumFile(name)) return undefined;
    const present = (await readdir(this.folder)).filter((entry) => !entry.startsWith(".")).sort();
    if (present.includes(name)) return undefined;
    const images = present.filter((image) => name === ALL_SUMS || image === basename(name, ONE_SUM));
    return (await Promise.all(images.map((image) => this.line(image)))).join("") || undefined;
  }

  private async line(image: string): Promise<string> {
    const file = join(this.folder, image);
    const found = await statOf(file);
    if (!found?.isFile()) return "";
    const version = [found.ino, found.size, found.ctimeMs].join();
    let entry = this.known.get(image);
    if (entry?.version !== version) {
      const hash = createHash("sha256");
      entry = { version, sum: pipeline(createReadStream(file), hash).then(() => hash.digest("hex")) };
      this.known.set(image, entry);
    }
    return `${await entry.sum}  ${image}\n`;
  }
}

/** Serves images and boot ISOs, with Range requests and without listings. */
export async function startFileServer(options: FileServerOptions): Promise<() => void> {
  const checksums = new Checksums(options.images);

  async function respond(request: http.IncomingMessage, response: http.ServerResponse): Promise<unknown> {
    const refuse = (status: number) => response.writeHead(status).end(`${http.STATUS_CODES[status]}\n`);
    if (request.method !== "GET" && request.method !== "HEAD") return refuse(405);
    const [, area = "", rest = ""] = /^\/([^/?]+)\/([^?]+)/.exec(request.url ?? "") ?? [];
    const isUnder = (secret: string) => timingSafeEqual(digestOf(area), digestOf(secret));
    const isBootFile = isUnder(options.bootSecret);
    const isImage = isUnder(options.imageSecret) && rest.startsWith("images/");
    const path = isImage ? rest.slice("images/".length) : rest;
    const isPublicSum = options.hadPublicImages && area === "images" && isChecksumFile(unescape(path));
    if (!isImage && !isBootFile && !isPublicSum) return refuse(404);

    const sums = isBootFile || path.includes("/") ? undefined : await checksums.file(unescape(path));
    if (sums) {
      return response
        .writeHead(200, { "content-type": "text/plain", "content-length": Buffer.byteLength(sums) })
        .end(sums);
    }
    return sendFile(request, `/${path}`, { root: isBootFile ? options.bootFiles : options.images, index: false })
      .on("directory", () => refuse(404))
      .pipe(response);
  }

  const answer: http.RequestListener = (request, response) => {
    respond(request, response).catch((error: Error) => {
      console.error(`Could not serve an image: ${error.message}`);
      response.writeHead(500).end();
    });
  };
  const { address, port, secure } = options;
  const servers = new Map([[port, http.createServer(answer)]]);
  if (secure) servers.set(secure.port, https.createServer({ cert: secure.cert, key: secure.key }, answer));
  for (const [port, server] of servers) await listen(server, port, address);
  return () => {
    for (const server of servers.values()) {
      server.close();
      server.closeAllConnections();
    }
  };
}
