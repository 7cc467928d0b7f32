import { hash } from "node:crypto";
import { basename } from "node:path";
import { send } from "../../../server/http";
import { api, cleanUp, imageBlock, lab, machine, machineBlocks, unique } from ".";
import { type Reply, type Request, serve } from "../../../lab/http";
import { edit } from "./fleet";

/** A virtual machine on an available node that no workspace owns. It is cleaned from now on, and has not been yet. */
export async function availableMachine(fields: object = {}, home = { lab, api }) {
  const host = await machine({}, home.lab);
  const { uuid } = await home.api.enroll(host, { resource_class: unique("class"), automated_clean: false, ...fields });
  await home.api.provision(uuid, "manage");
  await home.api.provision(uuid, "provide");
  const node = await home.api.patch(`/nodes/${uuid}`, [{ op: "add", path: "/automated_clean", value: true }]);
  return { host, uuid, name: node.name, resource_class: node.resource_class };
}

/** A node for this machine that no automated cleaning erases. */
export const nodeOf = (host, body = "") => `resource "ironic_node" "a" {
  name            = "${host.id}"
  automated_clean = false
  ${machineBlocks(host)}
  ${body}
}`;

/** A deployment whose user data tells whose it is. */
export const system = (uuid: string, userData: string, body = "", image = imageBlock(), label = "a") => `
resource "ironic_deployment" "${label}" {
  node_uuid = "${uuid}"
  user_data = "${userData}"
  ${image}
  ${body}
}
`;

/** As a person with the Ironic CLI would. */
export async function deployByHand(uuid: string, userData = "by hand", { url, checksum } = lab.image) {
  const image = { image_source: url, image_os_hash_algo: "sha256", image_os_hash_value: checksum };
  await edit(uuid, Object.fromEntries(Object.entries(image).map(([key, value]) => [`instance_info/${key}`, value])));
  const node = await api.provision(uuid, "active", { configdrive: { user_data: userData } });
  expect(node.provision_state).toBe("active");
}

/** Serves another image under each name that ends in ".raw", unless `route` answers first. Folders do not count. */
export async function imageServer(route: (request: Request) => Reply | undefined = () => undefined) {
  const { body } = await send(lab.image.url);
  const bytesOf = (path: string) => Buffer.concat([body, Buffer.from(basename(path.split("?")[0]).padEnd(512))]);
  const image = (path) => ({
    status: 200,
    body: bytesOf(path),
    headers: { "content-type": "application/octet-stream" },
  });
  const server = await serve(
    (request) => route(request) ?? (request.path.endsWith(".raw") ? image(request.path) : { status: 404 }),
  );
  cleanUp(server.close);
  return (path: string, checksum = hash("sha256", bytesOf(path))) => ({ url: server.url + path, checksum });
}

/** A promise that a proxy's rule can hold a request on. */
export function gate() {
  let open: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}
