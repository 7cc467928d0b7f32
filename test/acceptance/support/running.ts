import { imageBlock, machine, machineBlocks, proxy, unique, workspace } from ".";
import { systemsOn } from "./health";
import { imageServer } from "./systems";

/** One disk for the system, and a larger one for data. */
export const TWO_DISKS = [100, 900].map((sizeGb, bay) => ({
  id: `Disk.${bay}`,
  sizeGb,
  media: "SSD",
  protocol: "SATA",
}));

/** Hosts in the plainest configuration that are running "/v1.raw". `hcl` writes it with changes. */
export async function runningHosts(count: number, initial = {}) {
  const hosts = await Promise.all(
    Array.from({ length: count }, () => machine({ id: unique("host"), drives: TWO_DISKS })),
  );
  const [systems, image, p] = [await systemsOn(hosts), await imageServer(), await proxy()];
  const hcl = (changes = {}) => {
    const { file = "/v1.raw", body = "", probes = false, label = "h", ...rest } = { ...initial, ...changes };
    const blocks = hosts.map(
      (host, n) => `
      resource "ironic_node" "${rest.nodeLabel ?? label}${n}" {
        name = "${host.id}"
        ${machineBlocks(host)}
        ${rest.nodeBody ?? ""}
      }
      resource "ironic_deployment" "${label}${n}" {
        node_uuid = ironic_node.${rest.nodeLabel ?? label}${n}.id
        ${imageBlock(rest.image ?? image(file))}
        ${probes ? `ready {\nurl = "${systems.url}/${n}"\ntimeout = "${probes}"\n}` : ""}
        ${body}
      }
`,
    );
    return blocks.join("");
  };
  const w = workspace(hcl(), { url: p.url });
  await w.apply();
  p.clear();
  systems.take();
  const seen = hosts.map(({ history }) => history.length);
  /** What each machine has undergone since the last call. */
  const events = () => hosts.map(({ history }, n) => history.slice(seen[n], (seen[n] = history.length)));
  const expectUntouched = () => expect(events()).toEqual(hosts.map(() => []));
  return { hosts, systems, image, p, w, hcl, events, expectUntouched };
}
