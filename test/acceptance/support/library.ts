import { request } from "undici";
import { serve } from "../../../lab/http";
import { Ironic } from "../../../lib/public/ironic";
import { cleanUp, lab } from "./shared";

// undici loads code at its first request, which Jest refuses once any of a file's concurrent tests has ended.
beforeAll(async () => {
  const server = await serve(() => ({ status: 204 }));
  await request(server.url).finally(server.close);
});

/** The library, by default on the shared lab. It is closed when the test file ends. */
export function connect(options: Partial<ConstructorParameters<typeof Ironic>[0]> = {}): Ironic {
  const ironic = new Ironic({ url: lab.url, ...options });
  cleanUp(() => ironic.close());
  return ironic;
}
