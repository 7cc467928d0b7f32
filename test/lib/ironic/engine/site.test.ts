import { previewReboot } from "../../../../lib/ironic/engine";
import { SimulatedIronic } from "../../../simulation/ironic";

/** Asks to reboot a node whose lock ends after so many seconds. */
async function afterLock(seconds, fields = {}) {
  const ironic = new SimulatedIronic();
  const node = ironic.add({ provision_state: "active", power_state: "power on", reservation: "lab" });
  Object.assign(node, fields);
  void ironic.clock.sleep(seconds * 1000).then(() => (node.reservation = null));
  const began = ironic.clock.now();
  const { refusal } = previewReboot(await ironic.engine().getUnlocked(node.uuid), false);
  return { reason: refusal?.reason, waited: (ironic.clock.now() - began) / 1000 };
}

test.each([0.1, 5, 50])("a lock of %d s on an idle node is waited out", async (seconds) => {
  const { reason, waited } = await afterLock(seconds);
  expect(reason).toBeUndefined();
  expect(waited).toBeLessThan(seconds + 3);
});

test("a lock that outlasts the client's patience counts as work", async () => {
  const { reason, waited } = await afterLock(600);
  expect(reason).toBe("is being worked on");
  expect(waited).toBeLessThan(65);
});

test.each([{ provision_state: "deploying" }, { target_power_state: "power off" }])(
  "work on a node is not waited for: %j",
  async (fields) => {
    const { reason, waited } = await afterLock(5, fields);
    expect(reason).toBe("is being worked on");
    expect(waited).toBeLessThan(1);
  },
);
