import { isUtf8 } from "node:buffer";
import { gunzipSync } from "node:zlib";
import { IronicError } from "../../model";
import { type HttpReply, type TlsOptions, Transport } from "../http/transport";
import { MIB, USER_DATA_BYTES } from "../limits";
import { download } from "./download";

export interface UserDataSource {
  url: string;
  headers?: Readonly<Record<string, string>>;
  tls?: TlsOptions;
}

export async function fetchUserData(source: UserDataSource, signal?: AbortSignal): Promise<string> {
  const transport = new Transport(source.tls);
  const named = Object.entries(source.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value] as const);
  const request = { method: "GET", url: new URL(source.url), signal, limit: USER_DATA_BYTES } as const;
  const reply = await download(transport, request, Object.fromEntries(named)).finally(() => transport.close());
  const { url, status } = reply;
  if (status !== 200) throw new IronicError(`${url.origin} answered ${status} when asked for the user data.`);
  return asText(contentOf(reply, url), url);
}

/** Object stores send a compressed object with its `Content-Encoding` whether or not that was asked for. */
function contentOf({ headers, body }: HttpReply, url: URL): Buffer {
  const encoding = String(headers["content-encoding"] ?? "identity").toLowerCase();
  if (encoding === "identity") return body;
  try {
    return gunzipSync(body, { maxOutputLength: USER_DATA_BYTES });
  } catch (error) {
    const problem =
      (error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE"
        ? `unpacks to over the limit of ${USER_DATA_BYTES / MIB} MiB`
        : `has the encoding "${encoding}", and is not whole gzip data. Serve it uncompressed`;
    throw new IronicError(`The user data from ${url.origin} ${problem}.`);
  }
}

function asText(body: Buffer, url: URL): string {
  if (isUtf8(body)) return body.toString();
  throw new IronicError(
    `The user data from ${url.origin} is not UTF-8 text, and Ironic's config drive takes nothing else. ` +
      "Serve it uncompressed, or as a MIME message with base64 parts.",
  );
}
