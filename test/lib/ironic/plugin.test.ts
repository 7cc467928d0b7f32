import { inspect } from "node:util";
import { Ironic, PluginError } from "../../../lib/public/ironic";
import { memoryBackend } from "../memory-backend";
import { leaksIn } from "../printed";

const MARKER = "hushhushhush";
const image = { url: `http://127.0.0.1:1/os.raw?ticket=${MARKER}`, checksum: "a".repeat(64), verify: false };
const bmc = { address: "redfish://127.0.0.1:1", username: "admin", password: `bmc "${MARKER}"` };
const settings = { name: "a", bmc };
const pluginConfig = { url: "https://cloud.example", pat: `pat/${MARKER}` };
const user_data = `#cloud-config\n${"# A long comment makes Node print each line by itself.\n".repeat(2)}chpasswd: ${MARKER}\n`;

/** How a plugin may put what it was given into what it throws. */
const QUOTATIONS = {
  JSON: (given) => new Error(JSON.stringify(given)),
  "Node's printer": (given) => new Error(inspect(given, { depth: null })),
  "a plain text": (given) => JSON.stringify(JSON.stringify(given)),
  "a field and a cause": (given) => Object.assign(new Error("Refused", { cause: given }), { request: given }),
  "our own class": (given) => new PluginError(JSON.stringify(given), { cause: given }),
  "its own encoding": ([config, , second]) =>
    new Error(`${new URLSearchParams(config)} ${btoa(second?.userData ?? "")}`),
};

test.each(Object.keys(QUOTATIONS))("no secret shows when each method of a back end quotes it in %s", async (way) => {
  const outputs = [];
  const keep = (value) => void outputs.push(value);
  const methods = Object.keys(memoryBackend().backend);
  const failing = async (method) => {
    const { backend } = memoryBackend();
    const fail =
      ({ config, log }) =>
      (...args) => {
        log.info(inspect([config, args], { depth: null }));
        throw QUOTATIONS[way]([config, ...args]);
      };
    const plugin = { version: 1, backend: (context) => ({ ...backend, [method]: fail(context) }) };
    const [ironic, options] = [new Ironic({ plugin, pluginConfig, log: keep }), { onProgress: keep }];
    const raid = { kind: "hardware", volumes: [{ level: "1" }] };
    await ironic.enrol(
      { settings, raid, inspect: "once", bios: { settings: { AdminPassword: `bios ${MARKER}` } } },
      options,
    );
    await ironic.configure(
      "a",
      { settings: { bmc: { ...bmc, password: `new ${MARKER}` } }, power: "power on" },
      options,
    );
    await ironic.deploy("a", { image, user_data }, options);
    await ironic.remove("a", { detach: true, ...options });
  };
  const outcomes = await Promise.allSettled(methods.map(failing));
  expect(methods.filter((_, index) => outcomes[index].status !== "rejected")).toEqual([]);
  expect(leaksIn([...outputs, ...outcomes.map(({ reason }) => reason)], MARKER)).toEqual([]);
  expect(outputs.join()).toContain(pluginConfig.url);
});

test("a job's error does not show the installation that it quotes", async () => {
  const { backend, world } = memoryBackend();
  const install = (_id, given) =>
    Boolean((world.machine.job = { id: "x", kind: "install", state: "failed", error: `Bad: ${given.userData}` }));
  const ironic = new Ironic({ backend: { ...backend, install } });
  await ironic.enrol({ settings });
  const error = await ironic.deploy("a", { image, user_data }).catch((error) => error);
  expect([error.message, leaksIn([error, world.machine.record.replace(image.url, "")], MARKER)]).toEqual([
    expect.stringContaining("Bad: ******"),
    [],
  ]);
});

test("a back end gets MAC addresses, and its steps are shown", async () => {
  const { backend, world } = memoryBackend();
  const [ironic, lines] = [new Ironic({ backend }), []];
  const ports = [{ address: "52-54-00-00-00-0A", pxe_enabled: false }, { address: "52:54:00:00:00:0b" }];
  const options = { onProgress: (event) => lines.push(String(event)) };
  await ironic.install([{ request: { settings: { ...settings, ports } } }], { image }, options);
  const macAddresses = ["52:54:00:00:00:0b", "52:54:00:00:00:0a"];
  expect([world.registration, world.system]).toMatchObject([{ macAddresses }, { macAddresses }]);
  expect(lines).toContain('Node "a": deploying, install step');
  expect(world.machine.record).not.toMatch(/macAddresses|install step/);
});

test("a call that says to try again is repeated within the timeout, and any other is not", async () => {
  const [{ backend }, answers] = [memoryBackend(), []];
  const list = () => {
    if (answers.length > 0) throw Object.assign(new Error("Too many requests."), answers.shift());
    return backend.list();
  };
  const ironic = new Ironic({ backend: { ...backend, list } });
  answers.push({ retryAfterSeconds: 0 }, { retryAfterSeconds: 0.01 });
  expect(await ironic.list()).toEqual([]);
  for (const answer of [{ retryAfterSeconds: 3600 }, {}]) {
    answers.push(answer);
    await expect(ironic.list()).rejects.toThrow("The back end failed in list(): Too many requests.");
  }
});
