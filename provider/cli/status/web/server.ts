import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import { Cache } from "../../../../lib/cache";
import { systemClock } from "../../../../lib/clock";
import { listen } from "../../../../server/http";
import { write } from "../../terminal";
import type { FleetReader } from "../reader";
import { pauseAfter } from "../watch";
import script from "./page.browser.js";
import style from "./page.css";
import { fleetMarkup, pageMarkup } from "./markup";

/** The page may load only its own three files, and its address goes nowhere. */
const HEADERS = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "cache-control": "no-store",
};

type Reply = [status: number, type: string, body: string];

/** Serves the fleet on loopback until the signal. Ironic is asked only while a page is open, and once for all of them. */
export async function servePage(reader: FleetReader, port: number | undefined, signal: AbortSignal): Promise<0> {
  const secret = `/${randomBytes(16).toString("hex")}/`;
  const cache = new Cache(systemClock);
  let maxAge = 0;
  const read = async () => {
    const began = Date.now();
    const fleet = await reader.fleet();
    maxAge = pauseAfter(began) + (Date.now() - began);
    return fleetMarkup(fleet, Date.now());
  };
  const fleet = () => cache.get("fleet", read, { signal, maxAge });
  // A wrong URL or password ends the command, and does not wait to be seen on the page.
  await fleet();

  const files = new Map<string, () => Reply | Promise<Reply>>([
    [secret, () => [200, "html", pageMarkup()]],
    [`${secret}page.css`, () => [200, "css", style]],
    [`${secret}page.js`, () => [200, "javascript", script]],
    [
      `${secret}fleet`,
      () =>
        fleet().then(
          (markup) => [200, "html", markup],
          ({ message }: Error) => [502, "plain", message],
        ),
    ],
  ]);
  const answer = async ({ method, url = "", headers }: IncomingMessage): Promise<Reply> => {
    // Another name is a site that has pointed itself at loopback. Another port is a tunnel.
    const file = /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(headers.host ?? "") ? files.get(url) : undefined;
    if (!file) return [404, "plain", "Not found"];
    return method === "GET" ? file() : [405, "plain", "This page only reads"];
  };
  const server = createServer((request, response) => {
    void answer(request).then(([status, type, body]) =>
      response.writeHead(status, { ...HEADERS, "content-type": `text/${type}; charset=utf-8` }).end(body),
    );
  });
  await write(`http://127.0.0.1:${await listen(server, port)}${secret}\n`);
  console.error("Open that address, and keep it to yourself. Ctrl-C stops the page.");
  if (!signal.aborted) await once(signal, "abort");
  server.close().closeAllConnections();
  return 0;
}
