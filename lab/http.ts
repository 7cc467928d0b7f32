import http from "node:http";
import https from "node:https";
import { buffer } from "node:stream/consumers";
import { listen } from "../server/http";

export interface Request {
  method: string;
  path: string;
  query: URLSearchParams;
  headers: http.IncomingHttpHeaders;
  body: unknown;
}

export interface Reply {
  status: number;
  headers?: http.OutgoingHttpHeaders;
  /** A buffer goes as it is, anything else as JSON. */
  body?: unknown;
}

export interface Listener {
  url: string;
  close(): Promise<void>;
}

/** Serves on loopback, by default on any free port. A handler that answers "reset" drops the connection. */
export async function serve(
  handle: (request: Request, raw: Buffer) => Reply | "reset" | Promise<Reply | "reset">,
  tls?: https.ServerOptions,
  wantedPort = 0,
): Promise<Listener> {
  const answer = async (incoming: http.IncomingMessage) => {
    const raw = await buffer(incoming);
    const { pathname, searchParams } = new URL(`http://localhost${incoming.url}`);
    const body: unknown = raw.length > 0 ? JSON.parse(raw.toString()) : undefined;
    const { method = "GET", headers } = incoming;
    return handle({ method, path: pathname, query: searchParams, headers, body }, raw);
  };
  const respond: http.RequestListener = (incoming, outgoing) =>
    void answer(incoming)
      .catch((error: unknown): Reply => ({ status: 500, body: { faultstring: String(error) } }))
      .then((reply) => {
        if (reply === "reset") return void incoming.socket.destroy();
        const { status, body = Buffer.alloc(0), headers } = reply;
        const bytes = Buffer.isBuffer(body) ? body : Buffer.from(JSON.stringify(body));
        outgoing.writeHead(status, { "content-type": "application/json", "content-length": bytes.length, ...headers });
        outgoing.end(bytes);
      });
  const server = tls ? https.createServer(tls, respond) : http.createServer(respond);
  // Closing idle connections races with clients that reuse them.
  server.keepAliveTimeout = 0;
  const port = await listen(server, wantedPort);
  return {
    url: `${tls ? "https" : "http"}://127.0.0.1:${port}`,
    close: () => {
      server.close();
      server.closeAllConnections();
      return Promise.resolve();
    },
  };
}
