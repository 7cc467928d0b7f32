import { send } from "../../lab/http";
import { lab } from "./shared";

/** The newest minor API version of the Ironic that every lab of this run uses: 82 for 1.82. */
export async function apiVersion(): Promise<number> {
  const { headers } = await send(`${lab.url}/v1/`);
  return Number(String(headers["x-openstack-ironic-api-maximum-version"]).split(".")[1]);
}
