import { startMachine } from "../lab";
import { directApi } from "./direct";
import { atMost, type Figure, seconds } from "./measure";
import { type Programs, withLab, workspace } from "./workspace";

export function adoption(programs: Programs): Promise<Figure[]> {
  return withLab({}, async (lab) => {
    const machines = await Promise.all(Array.from({ length: 200 }, () => startMachine(lab, { running: true })));
    try {
      const nodes = machines.map(
        ({ address, username, password }, n) => `
        resource "ironic_node" "m${n}" {
          name  = "running-${n}"
          adopt = true
          bmc {
            address  = "${address}"
            username = "${username}"
            password = "${password}"
          }
        }`,
      );
      const took = (await workspace(programs, lab, nodes.join("")).apply("-parallelism=50")).seconds;
      const active = (await directApi(lab.url)("GET", "/nodes?provision_state=active&fields=uuid")).nodes.length;
      if (active !== machines.length) throw new Error(`Only ${active} nodes are active.`);
      const touched = machines.filter(({ history }) => history.length > 0).length;
      return [atMost(`${active} running machines adopted`, touched, 0, "booted or powered off", `in ${seconds(took)}`)];
    } finally {
      await Promise.all(machines.map((machine) => machine.stop()));
    }
  });
}
