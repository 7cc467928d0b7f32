import { create, fromBinary, toBinary, type Message, type MessageInitShape } from "@bufbuild/protobuf";
import { Server, status, type sendUnaryData, type ServerUnaryCall, type ServerWritableStream } from "@grpc/grpc-js";
import type { Calls } from "../calls";
import { Provider } from "../generated/tfplugin6_pb";

type Reply = MessageInitShape<(typeof Provider.methods)[number]["output"]>;
type Call = (request: Message, send?: (event: Reply) => void) => Promise<Reply> | Reply;

const failure = (error: unknown) => ({ code: status.INTERNAL, details: String(error) });

/** A gRPC server for the provider service. `shutDown` is called when the CLI is done with it, and `leave` when it is gone. */
export function createServer(calls: Calls, leave: () => void, shutDown = leave): Server {
  const server = new Server({ "grpc.max_receive_message_length": -1, "grpc.enable_channelz": 0 });

  for (const { name, localName, methodKind, input, output } of Provider.methods) {
    const run = async (...args: Parameters<Call>) => (calls[localName as keyof Calls] as Call)(...args);
    const unary = (call: ServerUnaryCall<Message, Reply>, reply: sendUnaryData<Reply>) => {
      run(call.request).then(
        (response) => reply(null, response),
        (error: unknown) => reply(failure(error)),
      );
    };
    const streaming = (call: ServerWritableStream<Message, Reply>) => {
      run(call.request, (event) => call.write(event)).then(
        () => call.end(),
        (error: unknown) => call.emit("error", failure(error)),
      );
    };
    server.register(
      `/${Provider.typeName}/${name}`,
      methodKind === "unary" ? unary : streaming,
      (reply: Reply) => Buffer.from(toBinary(output, create(output, reply))),
      (bytes) => fromBinary(input, bytes),
      methodKind === "unary" ? "unary" : "serverStream",
    );
  }

  const same = (bytes: Buffer) => bytes;
  server.register("/plugin.GRPCController/Shutdown", shutDown, same, same, "unary");
  // The CLI holds this stream for as long as it lives, so its end is the first sign that the CLI was killed.
  const hold = (call: ServerWritableStream<Buffer, Buffer>) => void call.on("cancelled", leave);
  server.register("/plugin.GRPCStdio/StreamStdio", hold, same, same, "serverStream");
  return server;
}
