import { serve } from "../../lab/http";
import { cleanUp, privateLab, proxy, until, workspace } from "./support";

const SIZE = 50;
const LIMIT = 5;

const endsTurn = ({ method, body }) =>
  method === "PATCH" && body.some(({ op, path }) => op === "remove" && path === "/extra/terraform_turn");

/** A fleet without hardware. A member is down from the verb that stops it until its probe has seen the new system. */
async function fleet() {
  const lab = await privateLab();
  const down = new Set<string>();
  const systems = new Map<string, string>();
  const record = { mostDown: 0, installs: 0 };
  const wire = await proxy(async ({ path, body }, forward) => {
    if (!["active", "deleted"].includes(body?.target)) return undefined;
    const reply = await forward();
    if (reply.status !== 202) return reply;
    const uuid = path.split("/")[3];
    down.add(uuid);
    record.mostDown = Math.max(record.mostDown, down.size);
    if (body.target === "deleted") systems.delete(uuid);
    else systems.set(uuid, body.configdrive.user_data);
    if (body.target === "active") record.installs++;
    return reply;
  }, lab);
  const health = await serve(({ path }) => {
    const uuid = path.slice(1);
    if ((systems.get(uuid) ?? "broken") === "broken") return { status: 503 };
    down.delete(uuid);
    return { status: 200 };
  });
  cleanUp(health.close);

  const hcl = (system, timeout = "2m") => `
    resource "ironic_node" "n" {
      count           = ${SIZE}
      name            = "n-\${count.index}"
      driver          = "fake-hardware"
      automated_clean = false
      # Ironic leaves a fake node off, and a member that is off counts as down.
      target_power_state = "power on"
    }
    resource "ironic_deployment" "d" {
      count     = ${SIZE}
      node_uuid = ironic_node.n[count.index].id
      user_data = "${system}"
      on_change = "reinstall"
      ready {
        url     = "${health.url}/\${ironic_node.n[count.index].id}"
        timeout = "${timeout}"
      }
      rollout {
        group           = "workers"
        max_unavailable = ${LIMIT}
      }
    }`;
  const running = (system) => [...systems.values()].filter((each) => each === system).length;

  /** Kills the run when a member is ready and still has its ticket. The next run has no change for that member. */
  async function killBeforeEndOfTurn(run) {
    const { rule } = wire;
    wire.clear();
    wire.rule = (request, forward) => (endsTurn(request) ? "reset" : rule?.(request, forward));
    await until(() => wire.requests.some(endsTurn));
    await run.kill();
    wire.rule = rule;
  }
  return { tf: workspace("", { url: wire.url }), hcl, record, running, killBeforeEndOfTurn };
}

test("fifty members roll five at a time in ten places, past one that has failed, and after a crash", async () => {
  const { tf, hcl, record, running, killBeforeEndOfTurn } = await fleet();
  await tf.write(hcl("v1")).apply();
  record.mostDown = 0;

  await tf.write(hcl("broken", "1s")).applyFails(`-target=ironic_deployment.d[${SIZE - 1}]`);
  await tf.write(hcl("v2")).apply("-parallelism=10");
  expect(running("v2")).toBe(SIZE);

  record.installs = 0;
  const killed = tf.write(hcl("v3")).spawn();
  await until(() => running("v3") >= 12);
  await killBeforeEndOfTurn(killed);
  // If the kill has left the whole limit undeployed, calls that wait give their places up to those members.
  const { errors } = await tf.spawn().result;
  const gaveWay = errors.split("\n").filter((line) => line.includes("was not installed again"));
  expect(errors === "" || gaveWay.length > 0 ? "" : errors).toBe("");
  await tf.apply("-parallelism=10");

  expect([running("v3"), record.installs]).toEqual([SIZE, SIZE]);
  expect(record.mostDown).toBeGreaterThan(1);
  expect(record.mostDown).toBeLessThanOrEqual(LIMIT);
  await tf.expectEmptyPlan();
}, 1_500_000);
