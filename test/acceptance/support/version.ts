import { send } from "../../../server/http";
import { proxy } from "./proxy";
import { lab } from "./shared";

/** The newest minor API version of the Ironic that every lab of this run uses: 82 for 1.82. */
export async function apiVersion(): Promise<number> {
  const { headers } = await send(`${lab.url}/v1/`);
  return Number(String(headers["x-openstack-ironic-api-maximum-version"]).split(".")[1]);
}

/** A proxy to an Ironic that stops at this minor version. One that is newer is made to say that it does. */
export function olderIronic(version: number, ironic = lab) {
  return proxy(async (_request, forward) => {
    const reply = await forward();
    return { ...reply, headers: { ...reply.headers, "x-openstack-ironic-api-maximum-version": `1.${version}` } };
  }, ironic);
}
