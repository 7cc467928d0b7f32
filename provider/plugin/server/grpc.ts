import { Server, status, type sendUnaryData, type ServerUnaryCall, type ServerWritableStream } from "@grpc/grpc-js";
import { createCalls, Session, type Calls } from "../calls";
import type { Provider } from "../definitions";
import { ProviderDefinition, type MessageFns } from "../generated/tfplugin6";
import { createLog } from "../log";

type Message = object;
type Call = (request: Message, send?: (event: Message) => void) => Promise<Message> | Message;

interface Method {
  name: string;
  requestType: MessageFns<Message>;
  responseType: MessageFns<Message>;
  responseStream: boolean;
}

const failure = (error: unknown) => ({ code: status.INTERNAL, details: String(error) });

/** A gRPC server for the provider service. */
export function createServer(calls: () => Calls, prepared: PreparedReplies): Server {
  const server = new Server({ "grpc.max_receive_message_length": -1, "grpc.enable_channelz": 0 });

  for (const [key, method] of Object.entries<Method>(ProviderDefinition.methods)) {
    const { name, requestType, responseType, responseStream } = method;
    const ready = prepared[key as keyof Calls];
    const run = async (...args: Parameters<Call>) =>
      ready === undefined ? await (calls()[key as keyof Calls] as Call)(...args) : Buffer.from(ready, "base64");
    const unary = (call: ServerUnaryCall<Message, Message>, reply: sendUnaryData<Message>) => {
      run(call.request).then(
        (response) => reply(null, response),
        (error: unknown) => reply(failure(error)),
      );
    };
    const streaming = (call: ServerWritableStream<Message, Message>) => {
      run(call.request, (event) => call.write(event)).then(
        () => call.end(),
        (error: unknown) => call.emit("error", failure(error)),
      );
    };
    server.register(
      `/${ProviderDefinition.fullName}/${name}`,
      responseStream ? streaming : unary,
      (reply: Message) => (Buffer.isBuffer(reply) ? reply : encodeReply(responseType, reply)),
      (bytes) => requestType.decode(bytes),
      responseStream ? "serverStream" : "unary",
    );
  }
  return server;
}

/** Replies that are encoded already, in base64. */
export type PreparedReplies = Partial<Record<keyof Calls, string>>;

/** These depend on nothing but the provider's code. */
const CONSTANT = ["getProviderSchema", "getResourceIdentitySchemas", "getFunctions"] as const;

export function encodeReply(type: MessageFns<object>, reply: object): Buffer {
  return Buffer.from(type.encode(type.create(reply)).finish());
}

/** For the build. Each command launches the provider once only to ask for these, and that launch need not load it. */
export async function prepareReplies(provider: Provider): Promise<PreparedReplies> {
  const silent = createLog({}, () => {});
  const calls = createCalls(new Session(provider, silent));
  const replies: PreparedReplies = {};
  for (const name of CONSTANT) {
    const { responseType } = ProviderDefinition.methods[name];
    replies[name] = encodeReply(responseType, await calls[name]({})).toString("base64");
  }
  return replies;
}
