import { once } from "node:events";
import http from "node:http";
import net, { type AddressInfo } from "node:net";
import { type Duplex, pipeline } from "node:stream";

const join = (a: Duplex, b: Duplex) => pipeline(a, b, a, () => undefined);

async function started(server: net.Server, host: string) {
  const sockets = new Set<net.Socket>();
  server.on("connection", (socket) => sockets.add(socket));
  await once(server.listen(0, host), "listening");
  const close = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  return { port: (server.address() as AddressInfo).port, close };
}

/** What HTTP_PROXY names. Whatever host is asked for, it connects to that port on 127.0.0.1. */
export async function startForwardProxy() {
  const seen: { method?: string; target?: string; authorization?: string }[] = [];
  const record = ({ method, url, headers }: http.IncomingMessage) =>
    seen.push({ method, target: url, authorization: headers["proxy-authorization"] });
  const server = http.createServer((incoming, outgoing) => {
    record(incoming);
    const { port, pathname, search } = new URL(incoming.url!);
    const { method, headers } = incoming;
    const onward = http.request({ host: "127.0.0.1", port, path: pathname + search, method, headers }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode!, reply.headers)),
    );
    incoming.pipe(onward).on("error", () => outgoing.destroy());
  });
  server.on("connect", (incoming, socket) => {
    record(incoming);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    join(socket, net.connect(Number(incoming.url!.split(":").at(-1)), "127.0.0.1"));
  });
  const { port, close } = await started(server, "127.0.0.1");
  return { host: `127.0.0.1:${port}`, seen, close };
}

/** Makes a port of 127.0.0.1 reachable at [::1] too. */
export function startIpv6Relay(port: number) {
  return started(
    net.createServer((socket) => join(socket, net.connect(port, "127.0.0.1"))),
    "::1",
  );
}
