import { pick } from "../../../lib/json";
import { macAddress } from "../../common";
import { resource } from "../../connection";
import { emptyState, optional, type StateOf, string } from "../../plugin";
import { nodeUuidField } from "../plain/plain-resource";
import { port, portSchema } from "../plain/port";

const schema = {
  id: portSchema.id,
  node_uuid: { ...nodeUuidField, presence: "optional" as const },
  address: optional(string(macAddress), portSchema.address.description),
  ...pick(portSchema, ["pxe_enabled", "physical_network", "port_group_uuid", "is_smart_nic"]),
  ...pick(portSchema, ["local_link_connection", "extra"]),
};
type PortV1 = StateOf<typeof schema>;

/** Its arguments are some of those of `ironic_port`, so the two differ only by nulls. */
const asPort = (values: object) => ({ ...emptyState(portSchema), ...values });
const checkpoint = () => undefined;

export const portV1 = resource({
  name: "ironic_port_v1",
  description: "A port, for configurations written for `openshift-metal3/ironic`. New ones use `ironic_port`.",
  schema,
  validate({ config, diagnostics }) {
    // The old schema has them optional, and Ironic does not.
    for (const name of ["node_uuid", "address"] as const) {
      if (!config[name]) diagnostics.error(`The port has no ${name}`, `Ironic needs one. Set ${name}.`);
    }
  },
  create: (args) => port.create({ ...args, checkpoint, planned: asPort(args.planned) }) as Promise<PortV1>,
  read: (args) => port.read({ ...args, prior: asPort(args.prior) }) as Promise<PortV1 | null>,
  update: (args) =>
    port.update({ ...args, checkpoint, prior: asPort(args.prior), planned: asPort(args.planned) }) as Promise<PortV1>,
  delete: (args) => port.delete({ ...args, checkpoint, prior: asPort(args.prior) }),
  upgrade: ({ state }) => state as PortV1,
});
