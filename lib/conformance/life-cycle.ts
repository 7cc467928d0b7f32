import { deepEqual, equal, ok, rejects } from "node:assert/strict";
import type { Progress } from "../public/ironic";
import type { Check } from "./scene";

const running = (userData: string, installations: number) => ({ userData, poweredOn: true, wipes: 0, installations });

/** What holds for Ironic and for every back end. */
export const lifeCycleChecks: Record<string, Check> = {
  async "another client sees a node and its changes, and not its password"({ ours, theirs, name, settings }) {
    const extra = { note: 'line\n"ü" \\ 😀' };
    await ours.configure(name, { settings: { extra } });
    const node = await theirs.find(name);
    deepEqual([node?.provision_state, node?.extra.note], ["available", extra.note]);
    const password = settings.bmc?.password;
    ok(!password || !JSON.stringify(node).includes(password), "The node shows the BMC's password.");
  },

  async "the power is switched"({ ours, name, machine }) {
    for (const power of ["power on", "power off"] as const) {
      equal((await ours.configure(name, { power })).power_state, power);
      equal((await machine.facts()).poweredOn, power === "power on");
    }
  },

  async "a deployment installs once, and an undeploy wipes and keeps the allocation"(scene) {
    const { ours, theirs, name } = scene;
    const { uuid } = await ours.allocate({ resource_class: name });
    deepEqual(await scene.during(() => ours.deploy(name, scene.system("ours"))), running("ours", 1));
    const { userData, wipes } = await scene.during(() => ours.undeploy(name));
    deepEqual({ userData, wipes }, { userData: null, wipes: 1 });
    const node = await theirs.find(name);
    deepEqual([node?.provision_state, node?.allocation_uuid], ["available", uuid]);
  },

  async "the system has the image, the metadata and the network that were asked for"(scene) {
    const network_data = { links: [], networks: [], services: [{ type: "dns", address: "192.0.2.53" }] };
    await scene.ours.deploy(scene.name, { ...scene.system("ours"), metadata: { role: scene.name }, network_data });
    const { imageUrl, metadata, networkData } = await scene.machine.facts();
    ok(imageUrl !== undefined, "facts() must give imageUrl, metadata and networkData.");
    equal(imageUrl, scene.subject.image.url, "Another image was installed.");
    equal(metadata?.role, scene.name, "The system did not get its metadata.");
    ok(JSON.stringify(networkData)?.includes("192.0.2.53"), "The system did not get its network data.");
  },

  async "a rebuild writes over the system without a wipe"(scene) {
    await scene.ours.deploy(scene.name, scene.system("old"));
    const rebuild = () => scene.ours.deploy(scene.name, scene.system("new"), { rebuild: true });
    deepEqual(await scene.during(rebuild), running("new", 1));
  },

  async "a running system is neither deployed over nor enrolled again"(scene) {
    const { ours, theirs, name, settings } = scene;
    await ours.deploy(name, scene.system("ours"));
    const intrude = async () => {
      await rejects(theirs.deploy(name, scene.system("theirs")), /already deployed/);
      await rejects(theirs.enrol({ settings: { ...settings, name: `${name}-again` } }));
    };
    deepEqual(await scene.during(intrude), running("ours", 0));
  },

  async "an interrupted deployment is finished, and not made again"(scene) {
    const { ours, theirs, name } = scene;
    const stop = new AbortController();
    const onProgress = (event: Progress) => {
      if (event.kind === "write" && event.write.kind === "transition") stop.abort();
    };
    const interruptAndResume = async () => {
      await rejects(ours.deploy(name, scene.system("ours"), { signal: stop.signal, onProgress }));
      await theirs.deploy(name, scene.system("ours"));
    };
    deepEqual(await scene.during(interruptAndResume), running("ours", 1));
  },

  async "of two clients that allocate one machine at once, one gets it"({ ours, theirs, name }) {
    const requests = [ours, theirs].map((client, n) => client.allocate({ name: `${name}-${n}`, resource_class: name }));
    deepEqual((await Promise.allSettled(requests)).map(({ status }) => status).sort(), ["fulfilled", "rejected"]);
  },

  async "of two clients that deploy one machine at once, none reports the other's system"(scene) {
    const { name, machine } = scene;
    const users = ["ours", "theirs"] as const;
    const outcomes = await Promise.allSettled(users.map((user) => scene[user].deploy(name, scene.system(user))));
    const { userData } = await machine.facts();
    const reasons = outcomes.flatMap((outcome) => (outcome.status === "rejected" ? String(outcome.reason) : []));
    // On Ironic, the loser's description can land on the winner's installation and spoil it. Then both must fail.
    const spoilt = reasons.some((reason) => reason.includes("while another client changed"));
    ok(userData || spoilt, ["Neither system was installed.", ...reasons].join("\n"));
    users.forEach((user, n) =>
      ok(outcomes[n]?.status === "rejected" || userData === user, `${user} was not installed.`),
    );
  },

  async "a running machine is forgotten and adopted without being touched"(scene) {
    const { ours, theirs, name, settings } = scene;
    await ours.deploy(name, scene.system("ours"));
    const handOver = async () => {
      await ours.remove(name, { detach: true });
      equal((await theirs.adopt({ settings })).provision_state, "active");
    };
    deepEqual(await scene.during(handOver), running("ours", 0));
  },
};
