// What a provider is written with. `serve` is in ./server, so that reading a schema does not load a gRPC server.
export * from "./definitions";
export * from "./diagnostics";
export * from "./log";
export * from "./resource";
export * from "./rules";
export * from "./schema";
export * from "./state";
export * from "./types";
export * from "./values";
