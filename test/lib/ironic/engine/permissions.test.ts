import { refuse } from "../../../simulation/api";
import { SimulatedCluster } from "../../../simulation/cluster";

test("a reinstall that policy would stop after its erase is refused before any write, naming the policy", async () => {
  const group = await new SimulatedCluster(1).start();
  const [engine, writes] = [group.ironic.engine("lessee"), []];
  const { session } = engine.client;
  const { request } = session;
  session.isRestricted = async () => true;
  session.request = async (call, schema) => {
    const isRehearsal = call.body?.target === "none" || call.body?.[0]?.op === "remove";
    if (!isRehearsal) return request(call, schema);
    const setsInfo = call.method === "PATCH" && call.body.some(({ path }) => path.startsWith("/instance_info"));
    return setsInfo ? refuse(403, "baremetal:node:update_instance_info is disallowed") : refuse(400, "Invalid.");
  };
  group.ironic.onWrite = (_client, _node, write) => void writes.push(write);

  await expect(group.install(engine, "m-0", "v2", { install: "reinstall" })).rejects.toThrow(
    /with these credentials.*baremetal:node:update_instance_info/s,
  );
  expect([writes, group.imageOf("m-0")]).toEqual([[], "v1"]);
});
