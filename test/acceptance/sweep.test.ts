import { join } from "node:path";
import { api, imageBlock, ironicError, machine, machineBlocks, proxy, unique, until, workspace } from "./support";
import { deployedOn, mac, mirror } from "./support/fleet";

const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g;
// It saves each resource as it finishes. OpenTofu saves every 20 seconds, which would make the outcome a matter of speed.
const cli = "terraform";
/** Each test runs the CLI a dozen times or more. */
const PATIENCE = 900_000;
const MODES = ["unseen", "reply lost"];
const apply = ["apply", "-auto-approve", "-json", "-parallelism=100"];
const destroy = ["destroy", ...apply.slice(1)];

/** Follows the advice of each error, which must be an import block. Returns the addresses that needed one. */
function importAsAdvised(w, { diagnostics }) {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  const blocks = errors.map(({ address, detail }) => {
    expect(detail).toMatch(/import \{/);
    return `import {\n to = ${address}\n id = "${/id = "(.*)"/.exec(detail)[1]}"\n}\n`;
  });
  w.write(blocks.join(""), "imports.tf");
  return errors.map(({ address }) => address);
}

/**
 * Many machines go through their life cycle in one workspace, and each is cut off from Ironic at another write.
 * `cuts[n]` says where machine n is. When all have got there, the CLI is killed.
 */
async function cutAndKill(w, p, args, name, owners, cuts) {
  const [writes, cut] = [new Map(), new Set()];
  const down = ironicError(503, "Cut off");
  p.rule = async ({ method, path, query, body }, forward) => {
    const text = `${path} ${query} ${JSON.stringify(body)}`;
    const ids = text.match(UUID) ?? [];
    const n = new RegExp(`${name}-(\\d+)`).exec(text)?.[1] ?? ids.map((id) => owners.get(id)).find(Boolean);
    for (const id of n ? ids : []) owners.set(id, n);
    if (cut.has(n)) return down;
    if (method === "GET" || !cuts[n]) return undefined;
    const due = (writes.get(n) ?? 0) === cuts[n].write;
    if (due && cuts[n].mode === "unseen") return (cut.add(n), down);
    const reply = await forward();
    if (reply.status >= 300) return reply;
    writes.set(n, (writes.get(n) ?? 0) + 1);
    if (!due) return reply;
    cut.add(n);
    return "reset";
  };

  const running = w.spawn(args);
  await until(() => cut.size === cuts.length, "every machine to reach its cut");
  await running.kill();
  p.rule = undefined;
}

test.concurrent(
  "whichever write of a life cycle is interrupted, the next run converges",
  async () => {
    const [name, prefix, p] = [unique("sweep"), mac().slice(0, -3), await proxy()];
    // With `count`, Terraform would finish every node before it started any allocation.
    const hcl = (n) => `
    resource "ironic_node" "m${n}" {
      name           = "${name}-${n}"
      driver         = "fake-hardware"
      resource_class = "${name}"
      inspect        = true
      on_destroy     = "delete"
      port { address = format("${prefix}:%02x", ${n}) }
      bios { settings = { A = "b" } }
    }
    resource "ironic_allocation" "m${n}" {
      name            = "${name}-${n}"
      resource_class  = "${name}"
      candidate_nodes = [ironic_node.m${n}.id]
    }
    resource "ironic_deployment" "m${n}" {
      node_uuid  = ironic_allocation.m${n}.node_uuid
      on_destroy = "undeploy"
    }`;
    const fleet = (size) => Array.from({ length: size }, (_, n) => hcl(n)).join("");
    // However long the slowest machine takes to reach its cut, the others must not give up.
    const w = workspace(fleet(1), { provider: `url = "${p.url}"\ntimeout = 600`, cli });
    const cutsFor = async (args) => {
      p.clear();
      expect((await w.run(args)).code).toBe(0);
      return p
        .writes()
        .filter(({ status }) => status < 300)
        .flatMap((_, write) => MODES.map((mode) => ({ write, mode })));
    };
    const [up, down] = [await cutsFor(apply), await cutsFor(destroy)];
    expect([up.length, down.length]).toEqual([2 * 15, 2 * 7]);

    p.clear();
    const owners = new Map();
    w.write(fleet(up.length));
    await cutAndKill(w, p, apply, name, owners, up);
    // As on a fresh CI runner, nothing but Ironic tells what the killed run has begun.
    w.env.XDG_CACHE_HOME = join(w.dir, "another cache");
    // Only a lost reply to the write that closes a claim leaves finished work without state.
    const unsaved = importAsAdvised(w, await w.run(apply));
    expect(unsaved.map((address) => address.replace(/\..*/, "")).sort()).toEqual([
      "ironic_allocation",
      "ironic_deployment",
      "ironic_node",
    ]);
    await w.apply("-parallelism=100");
    await w.write("", "imports.tf").expectEmptyPlan();

    const listed = async (kind) => (await api.get(`/${kind}?resource_class=${name}`))[kind];
    expect((await listed("nodes")).map((node) => node.provision_state)).toEqual(up.map(() => "active"));
    expect(await listed("allocations")).toHaveLength(up.length);
    expect((await api.get("/ports")).ports.filter(({ address }) => address.startsWith(prefix))).toHaveLength(up.length);
    const sent = (verb) => p.verbs().filter((other) => other === verb).length;
    expect(["manage", "clean", "inspect", "provide", "active"].map(sent)).toEqual(Array(5).fill(up.length));

    await cutAndKill(w, p, destroy, name, owners, down);
    await w.destroy("-parallelism=100");
    expect([await listed("nodes"), await listed("allocations"), sent("deleted")]).toEqual([[], [], up.length]);
  },
  PATIENCE,
);

test.concurrent(
  "a machine whose every write is interrupted, one after another, is erased no more than any other",
  async () => {
    const [name, host] = [unique(), await machine()];
    const interrupted = new Set();
    let running;
    const p = await proxy(async ({ method, path, body }, forward) => {
      // Other writes come and go with the runs. These touch the disks, or are the record of that.
      const write = JSON.stringify([method, path, body])
        .replace(UUID, "")
        .replace(/"\d{4}-[^"]*"/g, "");
      if (!/states\/raid|raid_|"raid"|"clean"|"provide"|"active"/.test(write) || method === "POST") return undefined;
      const mode = MODES.find((each) => !interrupted.has(each + write));
      if (!mode) return undefined;
      if (mode === "reply lost") {
        const reply = await forward();
        if (reply.status >= 300) return reply;
      }
      interrupted.add(mode + write);
      await running.kill();
      return "reset";
    });
    const w = workspace(
      `resource "ironic_node" "a" {
      name           = "${name}"
      resource_class = "${name}"
      ${machineBlocks(host)}
      ${mirror()}
      bios { virtualization = true }
    }
    ${deployedOn(name, imageBlock())}`,
      { url: p.url, cli },
    );
    for (let code; code !== 0;) {
      running = w.spawn();
      const result = await running.result;
      code = result.code;
      expect(result.errors).toBe("");
    }
    expect(interrupted.size).toBeGreaterThanOrEqual(12);
    expect(p.verbs()).toEqual(["manage", "clean", "provide", "active"]);
    expect(host).toMatchObject({ volumes: [{ level: "1" }], eraseCount: 1, deployCount: 1 });
    await w.expectEmptyPlan();
  },
  PATIENCE,
);
