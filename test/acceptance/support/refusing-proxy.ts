import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { cleanUp } from "./shared";

/** A web proxy on loopback that lets nothing through. `env` sends programs to it, and `asked` lists their targets. */
export async function refusingProxy() {
  const asked: string[] = [];
  const server = createServer((request, response) => {
    asked.push(request.url!);
    response.writeHead(403, { connection: "close" }).end();
  }).on("connect", (request, socket) => {
    asked.push(request.url!);
    socket.on("error", () => socket.destroy()).end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  cleanUp(() => void server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  // Node.js ignores the other variables unless it is told to use them.
  return { asked, env: { HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: "127.0.0.1", NODE_USE_ENV_PROXY: "1" } };
}
