import { defaultDrives } from "../../lab/machine/disks";
import { api, machine, proxy, unique, workspace } from "./support";
import { availableMachine, nodeOf, system } from "./support/systems";

const FULL = 'erase_on_destroy = "full"';
const erasesOf = (host) => host.history.filter((event) => event.startsWith("deploy.erase"));

test.concurrent("a full erase reaches the members of a software array, and names each disk", async () => {
  const drives = defaultDrives.slice(0, 2);
  const host = await machine({ id: unique("mirror"), controllers: [{ id: "RAID.1" }], drives });
  const tf = workspace(nodeOf(host, `${FULL}\nraid {\nsoftware_volume {\nlevel = "1"\nsize_gb = 50\n}\n}`));
  await tf.apply();
  const [{ drives: members }] = host.arrays;
  const { warnings } = await tf.destroy();
  expect([host.arrays, host.erasedDevices.sort()]).toEqual([[], members]);
  expect(warnings).toMatch(/was erased.*all data on every disk/s);
  for (const { id } of drives) expect(warnings.split("may still hold data")[0]).toContain(id);
});

test.concurrent("a full erase names the drives that the controller hides", async () => {
  const host = await machine({ id: unique("hidden") });
  const tf = workspace(nodeOf(host, `${FULL}\nraid {\nhardware_volume { level = "1" }\n}`));
  await tf.apply();
  const [erased, hidden] = (await tf.destroy()).warnings.split("may still hold data");
  const loose = host.drives.map(({ id }) => id).filter((id) => !host.volumes[0].drives.includes(id));
  expect([erased.includes("RAID 1"), loose.length > 0]).toEqual([true, true]);
  for (const id of loose) expect(hidden).toContain(id);
});

test.concurrent("an erase that would pass over a disk is refused and keeps the record", async () => {
  const host = await machine({ id: unique("skipped") });
  const skipping = 'properties = { skip_block_devices = [{ serial = "Disk.1" }] }';
  const tf = workspace(nodeOf(host, `${FULL}\n${skipping}`));
  await tf.apply();
  expect(await tf.destroyFails()).toContain("because it has a skip list");
  expect([erasesOf(host), await api.exists(`/nodes/${host.id}`)]).toEqual([[], true]);
});

test.concurrent("the plan of a destruction says that the data stays, until an erase has been applied", async () => {
  const host = await machine({ id: unique("kept") });
  const tf = workspace(nodeOf(host, ""));
  await tf.apply();
  expect((await tf.write(nodeOf(host, FULL)).plan("-destroy")).warnings).toMatch(/leaves the data.*apply that first/s);
  await tf.apply();
  expect((await tf.plan("-destroy")).warnings).not.toContain("leaves the data");
});

test.concurrent("a retired node's failed cleaning is tried again as the site's own", async () => {
  const [{ host, uuid }, wire] = [await availableMachine(), await proxy()];
  const tf = workspace(system(uuid, "a"), { url: wire.url });
  await tf.apply();
  const retirement = { retired: true, retired_reason: "sold" };
  await api.patch(
    `/nodes/${uuid}`,
    Object.entries(retirement).map(([key, value]) => ({ op: "add", path: `/${key}`, value })),
  );
  host.faults.failSteps = ["erase_devices_metadata"];
  await tf.destroyFails();
  host.faults.failSteps = [];
  await tf.destroy();
  expect(new Set(erasesOf(host))).toEqual(new Set(["deploy.erase_devices_metadata"]));
  expect(host.image).toBeUndefined();
  expect(await api.node(uuid)).toMatchObject({ ...retirement, provision_state: "manageable", extra: {} });
});
