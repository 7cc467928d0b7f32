import { send } from "../../../server/http";
import type { LabAddress } from "../../lab";
import { clientTls } from "../../lab/certificates";
import { type Reply, type Request, serve } from "../../../lab/http";
import { cleanUp, lab as sharedLab, type Json } from "./shared";

export interface Recorded extends Request {
  body: Json;
  /** Ironic's status, when the request reached it. */
  status?: number;
}

/**
 * Nothing forwards the request. "reset" drops it unseen; "lose reply" lets Ironic act, then drops the connection.
 * A rule that wants to change Ironic's reply calls `forward` itself.
 */
export type Verdict = Reply | "reset" | "lose reply" | undefined | void;
export type Rule = (request: Recorded, forward: () => Promise<Reply & { body: Json }>) => Verdict | Promise<Verdict>;

/** An error reply in Ironic's form. */
export const ironicError = (status: number, faultstring: string): Reply => ({
  status,
  body: {
    error_message: JSON.stringify({ faultcode: status < 500 ? "Client" : "Server", faultstring, debuginfo: null }),
  },
});

/** A loopback proxy in front of Ironic. Its `rule` may be replaced at any time. */
export async function proxy(rule?: Rule, lab: Pick<LabAddress, "url" | "certificates"> = sharedLab) {
  const requests: Recorded[] = [];
  const tls = clientTls(lab.certificates);

  const server = await serve(async (request: Recorded, raw) => {
    requests.push(request);
    const forward = async () => {
      const { method, path, query } = request;
      const { connection, "transfer-encoding": encoding, ...headers } = request.headers;
      const url = `${lab.url}${path}${query.size > 0 ? `?${query}` : ""}`;
      const reply = await send(url, { method, headers, body: raw.length > 0 ? raw : undefined, tls });
      request.status = reply.status;
      for (const name of ["connection", "content-length", "transfer-encoding"]) delete reply.headers[name];
      const isJson = reply.body.length > 0 && reply.headers["content-type"]?.includes("json");
      return { ...reply, parsed: isJson ? JSON.parse(reply.body.toString()) : reply.body };
    };
    const verdict = await handle.rule?.(request, () => forward().then((reply) => ({ ...reply, body: reply.parsed })));
    if (verdict && verdict !== "lose reply") return verdict;
    const reply = await forward().catch(() => "reset" as const);
    return verdict === "lose reply" ? "reset" : reply;
  });
  cleanUp(server.close);

  const provisions = () =>
    requests.filter(({ method, path }) => method === "PUT" && path.endsWith("/states/provision"));
  const accepted = () => provisions().filter(({ status }) => status === 202);
  const handle = {
    url: server.url,
    rule,
    requests,
    writes: () => requests.filter(({ method }) => method !== "GET" && method !== "HEAD"),
    /** Every provision verb that was sent, whatever came of it. */
    sentVerbs: (): string[] => provisions().map(({ body }) => body.target),
    /** The provision verbs that Ironic accepted. */
    verbs: (): string[] => accepted().map(({ body }) => body.target),
    /** The steps of accepted manual cleanings, such as `raid.create_configuration`. */
    cleanSteps: (): string[] =>
      accepted().flatMap(({ body }) => (body.clean_steps ?? []).map((step: Json) => `${step.interface}.${step.step}`)),
    clear: () => void requests.splice(0),
  };
  return handle;
}
