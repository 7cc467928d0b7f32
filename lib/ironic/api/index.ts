// The thin client: requests, authentication and errors. It knows no workflow.
export * from "./auth/auth";
export * from "./auth/keystone";
export * from "./client";
export * from "./collection";
export * from "./errors";
export * from "./files/images";
export * from "./http/endpoint";
export * from "./http/proxy";
export * from "./http/redact";
export * from "./http/transport";
export * from "./inspector";
export * from "./limits";
export * from "./nodes";
export * from "./replies";
export * from "./session";
export * from "./versions";
export * from "./files/download";
