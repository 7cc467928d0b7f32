import { serve } from "../../lab/http";
import {
  api,
  cleanUp,
  executable,
  imageBlock,
  lab,
  machine,
  newestLab,
  proxy,
  unique,
  until,
  workspace,
} from "./support";
import { hideFromProvider, MANAGED, nodeFor, readsOf } from "./support/bmc";
import { startCommand } from "./support/command";
import { mac, mirror } from "./support/fleet";

// Which machine a node is, whether it is in use, and what its BMC shows.

const UNCLEANED = "automated_clean = false\n";
const deployed = (node = "ironic_node.a", image?) =>
  `resource "ironic_deployment" "a" {\nnode_uuid = ${node}.id\n${imageBlock(image)}\n}`;
const doctor = (password, ...args) =>
  startCommand(executable, ["doctor", "--url", lab.url, ...args], ".", {
    ...workspace().env,
    IRONIC_BMC_PASSWORD: password,
  }).result;

describe("which machine", () => {
  test.concurrent("another server's address is refused before any write, even with overwrite", async () => {
    const [ours, theirs, p] = [await machine(), await machine({ running: true }), await proxy()];
    const w = workspace(nodeFor(ours, "overwrite = true", { address: theirs.address }), { url: p.url });
    const errors = await w.applyFails();
    expect(errors).toContain(`whose cards are ${theirs.mac}. None of them is a port of this node: ${ours.mac}.`);
    expect([p.writes(), theirs.history, w.addresses()]).toEqual([[], [], []]);
  });

  test.concurrent("a BMC that lists only some cards passes with the serial number that the error prints", async () => {
    const host = await machine({ macs: [mac(), mac()], faults: { listedCards: 1 } });
    const unlisted = { mac: host.macs[1] };
    const w = workspace(nodeFor(host, MANAGED, unlisted));
    const [advice] = /serial = "\w+"/.exec(await w.planFails());
    await w.write(nodeFor(host, MANAGED + advice, unlisted)).apply();
    await w.expectEmptyPlan();
  });

  test.concurrent("a serial is compared in any case, and a SKU counts only on a Dell", async () => {
    const [dell, other] = [await machine({ serviceTag: "ABC1234" }), await machine()];
    const hcl = (tag, serial) =>
      nodeFor(dell, `${MANAGED}serial = "${tag}"`) + nodeFor(other, `${MANAGED}serial = "${serial}"`, { label: "b" });
    const w = workspace(hcl(" abc1234", other.id.toUpperCase()));
    await w.apply();
    const errors = await w.write(hcl("ABC1235", "MODEL-1")).planFails();
    expect(errors).toContain('with the serial number ABC1234, and not to "ABC1235"');
    expect(errors).toContain(`with the serial number ${other.id}, and not to "MODEL-1"`);
  });

  test.concurrent("a BMC that shows neither cards nor a serial number is taken, and that is said", async () => {
    const host = await machine({ faults: { listedCards: 0, noSerial: true } });
    const { warnings } = await workspace(nodeFor(host, `${MANAGED}serial = "X1"`)).apply();
    expect(warnings).toContain("Not checked: its serial number.");
  });

  test.concurrent("of two systems the error lists both, and its address works", async () => {
    const host = await machine({ faults: { secondSystem: true } });
    const bare = host.address.replace(/\/redfish\/.*/, "");
    const w = workspace(nodeFor(host, MANAGED, { address: bare }));
    const errors = await w.planFails();
    expect(errors).toContain(`"/redfish/v1/Systems/${host.id}", "/redfish/v1/Systems/Board"`);
    await w.write(nodeFor(host, MANAGED, { address: bare + /End the address with (\S+),/.exec(errors)[1] })).apply();

    const hidden = hideFromProvider(await machine({ faults: { secondSystem: true } }));
    const blind = workspace(nodeFor(hidden, MANAGED, { address: hidden.address.replace(/\/redfish\/.*/, "") }));
    expect(await blind.applyFails()).toContain("The BMC has several systems");
  });

  test.concurrent.each([
    ["can be read", (host) => host],
    ["only Ironic can reach", hideFromProvider],
  ])("a list that gains a first entry is refused, for BMCs that %s", async (_what, hide) => {
    const [running, added] = [hide(await machine()), hide(await machine())];
    const hcl = (...hosts) => `
      locals { hosts = ${JSON.stringify(hosts.map(({ id, address, mac }) => ({ id, address, mac })))} }
      resource "ironic_node" "a" {
        count     = length(local.hosts)
        name      = local.hosts[count.index].id
        serial    = local.hosts[count.index].id
        overwrite = true
        ${UNCLEANED}
        bmc {
          address  = local.hosts[count.index].address
          username = "admin"
          password = "${running.password}"
        }
        port { address = local.hosts[count.index].mac }
      }
      ${deployed("ironic_node.a[0]")}`;
    const w = workspace(hcl(running));
    await w.apply();
    const history = [...running.history];
    w.write(hcl(added, running));
    for (let round = 0; round < 2; round++)
      expect(await w.applyFails()).toMatch(/would become another machine.*for_each.*moved/s);
    expect([running.history, added.history]).toEqual([history, []]);
  });

  test.concurrent(
    "a running node follows its BMC to a new address, and goes to another machine only with a serial",
    async () => {
      const [host, other] = [await machine(), await machine({ running: true })];
      const moved = await machine({ id: host.id, macs: host.macs, running: true });
      const hcl = (at, more = "", mac = at.mac) => nodeFor(at, UNCLEANED + more, { name: host.id, mac }) + deployed();
      const w = workspace(hcl(host));
      await w.apply();
      await w.write(hcl(moved)).apply();

      const [advice] = /serial = "\w+"/.exec(await w.write(hcl(other, "", host.mac)).planFails());
      expect((await w.write(hcl(other, advice)).apply()).warnings).toContain("becomes another machine");
      expect(await api.node(host.id)).toMatchObject({
        driver_info: { redfish_address: other.driverInfo.redfish_address },
        extra: { terraform_hardware: { serial: other.id } },
      });
      expect(other.history).toEqual([]);
    },
  );

  test.concurrent("RAID is not built on a machine that has taken the address of ours", async () => {
    const host = await machine();
    const bare = { address: host.address.replace(/\/redfish\/.*/, "") };
    const w = workspace(nodeFor(host, MANAGED, bare));
    await w.apply();
    Object.assign(host, { serviceTag: "NEW1234" }).faults.noSerial = true;
    expect(await w.write(nodeFor(host, MANAGED + mirror(), bare)).planFails()).toMatch(/now leads to the .* NEW1234/);
  });
});

describe("a machine that is on", () => {
  test.concurrent("is refused, naming adopt and overwrite, and is erased with the latter", async () => {
    const [host, p] = [await machine({ running: true }), await proxy()];
    const w = workspace(nodeFor(host), { url: p.url });
    expect(await w.planFails()).toMatch(/is powered on.*adopt = true.*overwrite = true/s);
    expect(await w.write(nodeFor(host, UNCLEANED)).planFails()).toContain("is powered on");
    expect([p.writes(), host.history]).toEqual([[], []]);
    await w.write(nodeFor(host, "overwrite = true")).apply();
    expect(host.image).toBeUndefined();
  });

  test.concurrent("is refused by the apply if it was switched on after the plan", async () => {
    const host = await machine();
    const w = workspace(nodeFor(host));
    await w.plan();
    host.powerOn();
    expect([await w.applyFails("tfplan"), host.history, w.addresses()]).toEqual([
      expect.stringContaining("is powered on"),
      ["power on"],
      [],
    ]);
  });

  test.concurrent(
    "is refused by Ironic's word where the BMC cannot be read, also when its tainted node is replaced",
    async () => {
      const host = hideFromProvider(await machine({ running: true }));
      const w = workspace(nodeFor(host));
      for (let round = 0; round < 2; round++) expect(await w.applyFails()).toContain("is powered on");
      expect(host.history).toEqual([]);
      host.powerOff();
      await w.apply();
      expect(host.eraseCount).toBe(1);
    },
  );

  test.concurrent("may be managed, and is still not erased, deployed or powered off without a word", async () => {
    const host = await machine({ running: true });
    const w = workspace(nodeFor(host, MANAGED));
    await w.apply();
    for (const body of ["", `${MANAGED}target_power_state = "power off"`, `${MANAGED}bios { smt = false }`]) {
      expect(await w.write(nodeFor(host, body)).applyFails()).toContain("is powered on");
    }
    expect(await w.write(nodeFor(host)).applyFails("-replace=ironic_node.a")).toContain("is powered on");
    expect(host.history).toEqual([]);
    await w.write(nodeFor(host, "overwrite = true")).apply();
    expect(host.eraseCount).toBe(1);
  });

  test.concurrent(
    "needs no word when it is we who switched it on: in a killed run, or for a node that is replaced",
    async () => {
      const host = hideFromProvider(await machine());
      const w = workspace(nodeFor(host, `${mirror()}target_power_state = "power on"`));
      const release = host.hold("boot");
      const running = w.spawn();
      await api.waitForState(host.id, "clean wait");
      await running.kill();
      host.faults = {};
      await w.plan();
      release();
      await w.apply();
      expect(host.power).toBe("On");
      await w.apply("-replace=ironic_node.a");
      expect(host.eraseCount).toBe(2);
    },
  );

  test.concurrent("does not become the machine of an idle node", async () => {
    const [host, other] = [await machine(), await machine({ running: true })];
    const w = workspace(nodeFor(host, UNCLEANED));
    await w.apply();
    expect(await w.write(nodeFor(other, UNCLEANED, { name: host.id })).planFails()).toContain("is powered on");
  });

  test.concurrent("is erased under ironic_node_v1 only with clean or available", async () => {
    const host = await machine({ running: true });
    const hcl = (flag) => `resource "ironic_node_v1" "a" {
      name        = "${host.id}"
      driver      = "redfish"
      driver_info = ${JSON.stringify(host.driverInfo)}
      ports       = [{ address = "${host.mac}", pxe_enabled = "true" }]
      ${flag}     = true
    }\n${deployed("ironic_node_v1.a")}`;
    const w = workspace(hcl("manage"));
    expect([await w.applyFails(), host.history]).toEqual([expect.stringContaining("is powered on"), []]);
    await w.write(hcl("available")).apply();
    expect(host.deployCount).toBe(1);
  });
});

describe("new settings for a BMC", () => {
  const works = async (host) => (await api.request("GET", `/nodes/${host.id}/management/boot_device`)).status === 200;

  test.concurrent(
    "a wrong password is tried once by the plan and once by the apply, and the one that works stays",
    async () => {
      const host = await machine();
      const w = workspace(nodeFor(host, MANAGED));
      await w.apply();
      const { warnings } = await w.write(nodeFor(host, MANAGED, { password: "wrong" })).plan();
      expect([warnings, host.refusedLogins]).toEqual([expect.stringContaining("refuses the login"), 1]);
      expect([await w.applyFails("tfplan"), host.refusedLogins]).toEqual([
        expect.stringContaining("refuses the login"),
        2,
      ]);
      expect([await works(host), (await w.plan()).actions]).toEqual([true, { "ironic_node.a": "update" }]);

      host.password = "wrong";
      expect((await doctor("", "--node", host.id)).stdout).toMatch(/FAILED +node .* has a BMC that Ironic cannot use/);
      await w.apply();
      expect(await works(host)).toBe(true);
    },
  );

  test.concurrent(
    "are tried through Ironic where only it can reach the BMC, even over a write-only password",
    async () => {
      const [host, p] = [hideFromProvider(await machine()), await proxy()];
      const hcl = (password, version, address = host.address) =>
        nodeFor(host, MANAGED, { password, address }).replace(
          /password =/,
          `password_wo_version = ${version}\npassword_wo =`,
        );
      const w = workspace(hcl(host.password, 1), { url: p.url });
      await w.apply();
      p.clear();
      expect(await w.write(hcl("wrong", 2)).applyFails()).toContain("The node keeps its old settings");
      expect(await w.write(hcl(host.password, 1, "redfish+http://127.0.0.1:1")).applyFails()).toContain("do not work");
      const trials = p.writes().filter(({ method }) => method === "POST");
      expect([await works(host), trials.length, await api.exists(`/nodes/${trials[0].body.uuid}`)]).toEqual([
        true,
        2,
        false,
      ]);

      host.password = "next";
      await w.write(hcl("next", 2)).apply();
      expect(await works(host)).toBe(true);
    },
  );

  test.concurrent("a new node with a wrong password is never created, so Ironic does not try it", async () => {
    const host = await machine();
    const w = workspace(nodeFor(host, "", { password: "wrong" }));
    expect(await w.applyFails()).toContain("refuses the login");
    expect([host.refusedLogins, w.addresses(), await api.exists(`/nodes/${host.id}`)]).toEqual([2, [], false]);
  });
});

describe("reading BMCs", () => {
  test.concurrent("a plan without changes reads none, nor does a change that is not about the machine", async () => {
    const host = await machine();
    const hcl = (more = "") =>
      `${nodeFor(host, `${UNCLEANED}${more}inspect = true\n${mirror()}`)}${deployed()}\ndata "ironic_inventory" "a" { uuid = ironic_node.a.id }`;
    const w = workspace(hcl());
    await w.apply();
    const reads = readsOf(host);
    await w.expectEmptyPlan();
    await w.write(hcl('description = "new"\n')).apply();
    await w.destroy();
    expect(reads).toEqual([]);
  });

  test.concurrent("new nodes are read side by side, as far as -parallelism allows", async () => {
    const held = [];
    let most = 0;
    // None is answered until three wait together, which a plan that reads one by one never brings about.
    const { url, close } = await serve(() => new Promise((answer) => void (most = Math.max(most, held.push(answer)))));
    cleanUp(close);
    const hcl = [0, 1, 2, 3, 4, 5].map((n) =>
      nodeFor(
        { id: unique(), address: `redfish+${url}/redfish/v1/Systems/${n}`, username: "u", password: "p", mac: mac() },
        "",
        { label: `n${n}` },
      ),
    );
    const planning = workspace(hcl.join("")).plan("-parallelism=3");
    for (let round = 0; round < 2; round++) {
      await until(() => held.length >= 3);
      for (const answer of held.splice(0)) answer({ status: 503 });
    }
    expect([(await planning).warnings.match(/answers 503/g).length, most]).toEqual([6, 3]);
  });

  test.concurrent("after three that are silent, a plan reads no more", async () => {
    let asked = 0;
    const { url, close } = await serve(() => new Promise(() => asked++));
    cleanUp(close);
    const hcl = [0, 1, 2, 3, 4, 5].map((n) =>
      nodeFor(
        { id: unique(), address: `redfish+${url}/redfish/v1/Systems/${n}`, username: "u", password: "p", mac: mac() },
        "",
        { label: `n${n}` },
      ),
    );
    const { warnings } = await workspace(hcl.join("")).plan("-parallelism=1");
    expect([asked, warnings.match(/was not asked/g).length]).toEqual([3, 3]);
  });

  test.concurrent("with a CA file that only the conductor has, nothing is sent", async () => {
    const host = await machine();
    const reads = readsOf(host);
    const hcl = nodeFor(host, "", { address: host.address.replace("+http", "") }).replace(
      "username",
      'verify_ca = "/etc/ironic/no-such-ca.pem"\nusername',
    );
    expect([(await workspace(hcl).plan()).warnings, reads]).toEqual([
      expect.stringContaining("is not on this machine"),
      [],
    ]);
  });
});

describe("the hardware", () => {
  const allocation = (label, name, body = "") =>
    `resource "ironic_allocation" "${label}" {\nresource_class = "${name}"\n${body}\n}\n`;
  const poolOf = (name, hosts) =>
    hosts
      .map((host, n) =>
        nodeFor(host, `${UNCLEANED}resource_class = "${name}"`, { label: `n${n}`, name: `${name}-${n}` }),
      )
      .join("");

  test.concurrent.each([
    ["named", (name, label) => `name = "${name}-${label}"`],
    ["unnamed", () => ""],
  ])("%s allocations take healthy nodes first, and a Critical one only if it is a candidate", async (_what, naming) => {
    const name = unique("pool");
    const pool = poolOf(
      name,
      await Promise.all(["Critical", "Warning", undefined].map((health) => machine({ faults: { health } }))),
    );
    const w = workspace(pool);
    expect((await w.plan()).warnings).toMatch(/-0" has the health Critical.*-1" has the health Warning/s);
    await w.apply("tfplan");
    expect((await w.plan()).warnings).toContain('-0" has the health Critical');

    const taking = (...labels) => pool + labels.map((label) => allocation(label, name, naming(name, label))).join("");
    await w.write(taking("a")).apply();
    await w.write(taking("a", "b")).apply();
    expect(["a", "b"].map((label) => w.state(`ironic_allocation.${label}`).node_name)).toEqual([
      `${name}-2`,
      `${name}-1`,
    ]);
    expect(await w.write(taking("a", "b", "c")).applyFails()).toMatch(
      /1 whose health is Critical.*name it in candidate_nodes/s,
    );
    await w.write(taking("a", "b") + allocation("c", name, `candidate_nodes = ["${name}-0"]`)).apply();
  });

  test.concurrent("shows in the data sources and in doctor, and min_gpus selects by it", async () => {
    const name = unique("pool");
    const hosts = [
      await machine({ gpus: 1 }),
      await machine({ gpus: 4, serviceTag: "TAG1234", faults: { secondSystem: true } }),
    ];
    const more = `${allocation("a", name, "selector { min_gpus = 2 }\ndepends_on = [ironic_node.n0, ironic_node.n1]")}
      data "ironic_node" "a" { uuid = ironic_allocation.a.node_uuid }
      data "ironic_inventory" "a" { uuid = ironic_allocation.a.node_uuid }
      data "ironic_nodes" "a" {\nresource_class = ironic_allocation.a.resource_class\ndepends_on = [ironic_allocation.a]\n}\n`;
    const w = workspace(poolOf(name, hosts) + more);
    await w.apply();
    const drive = { id: "Disk.0", size: 480 * 2 ** 30, media: "ssd", protocol: "sata", health: "OK" };
    for (const source of ["node", "inventory"]) {
      const shown = w.state(`data.ironic_${source}.a`);
      expect(shown).toMatchObject({ serial: hosts[1].id, service_tag: "TAG1234", health: "OK", gpus: { length: 4 } });
      expect(shown.controllers).toMatchObject([{ id: "RAID.1", drives: { 0: drive, length: 6 }, volumes: [] }]);
    }
    expect(w.state("data.ironic_nodes.a").nodes.map(({ health }) => health)).toEqual(["OK", "OK"]);
    expect(w.state("ironic_allocation.a").node_extra).toEqual({});
    const another = allocation("b", name, "selector { min_gpus = 2 }");
    expect(await w.write(poolOf(name, hosts) + more + another).applyFails()).toContain("1 not meeting min_gpus = 2");

    const asked = ["--bmc", hosts[1].address, "--bmc-user", "admin"];
    const { stdout } = await doctor(hosts[1].password, ...asked);
    expect(stdout).toMatch(/ok +hardware .* Dell Inc. Virtual R650 with the serial number TAG1234/);
    expect(stdout).toMatch(
      /power off, health OK.*GPU GPU.3: Virtual GPU.*controller "RAID.1".*drive "Disk.5": 2000 GiB sas hdd/s,
    );
    expect([(await doctor("wrong", ...asked)).stdout, hosts[1].refusedLogins]).toEqual([
      expect.stringMatching(/FAILED +hardware .*refused the login/),
      1,
    ]);
  });
});

describe("the newest Ironic", () => {
  let home;
  beforeAll(async () => void (home = await newestLab()));
  const open = (hcl) => workspace(hcl, { url: home.url });
  const withMedia = (host) => ({ address: host.address.replace("redfish+", "redfish-virtualmedia+") });

  test.concurrent("leaves an adopted machine on when its inspection fails", async () => {
    const host = await machine({ running: true, faults: { noMemory: true } }, home);
    const w = open(nodeFor(host, "adopt = true\ninspect = true", withMedia(host)));
    expect([await w.applyFails(), host.history]).toEqual([expect.stringContaining("failed inspection"), []]);
    host.faults = {};
    await w.run(["untaint", "ironic_node.a"]);
    await w.apply();
    expect([await home.api.node(host.id), host.history]).toMatchObject([
      { provision_state: "active", disable_power_off: false },
      [],
    ]);
    await w.expectEmptyPlan();
  });

  test.concurrent.each([
    ["never sees a system", "stuck", ["deploy.erase_pstore", "deploy.inject_files"]],
    ["follows the boot truly", "true", ["deploy.erase_pstore"]],
    ["does not follow the boot", undefined, []],
  ])("finishes BIOS changes on an idle and a running machine whose BMC %s", async (_what, bootProgress, added) => {
    const host = await machine({ faults: { bootProgress } }, home);
    const hcl = (smt) =>
      nodeFor(host, `${UNCLEANED}allow_reboot = true\nbios { smt = ${smt} }`) + deployed("ironic_node.a", home.image);
    const w = open(hcl(false));
    await w.apply();
    expect(host.bios.LogicalProc).toBe("Disabled");
    await w.write(hcl(true)).apply();
    expect(host).toMatchObject({ bios: { LogicalProc: "Enabled" }, power: "On", bootedFrom: "Hdd", deployCount: 1 });
    expect(host.history.filter((event) => /pstore|inject/.test(event))).toEqual(added);
  });

  test.concurrent.each([
    ["can be read", (host) => host],
    ["only Ironic can reach", hideFromProvider],
  ])("makes a port for the link to a BMC that %s, and no host gets it", async (_what, hide) => {
    const bmcCard = mac();
    const host = hide(await machine({ faults: { bmcCard } }, home));
    const node = nodeFor(host, `${UNCLEANED}inspect = true\nresource_class = "${host.id}"`).replace(/port \{.*\}/, "");
    const w = open(`${node}
      resource "ironic_allocation" "a" { resource_class = ironic_node.a.resource_class }
      data "ironic_node" "a" { uuid = ironic_node.a.id }
      data "ironic_inventory" "a" { uuid = ironic_node.a.id }`);
    await w.apply();
    expect((await home.api.ports(host.id)).map(({ address }) => address).sort()).toEqual([bmcCard, host.mac].sort());
    const interfaces = w.state("data.ironic_inventory.a").interfaces.map(({ mac_address }) => mac_address);
    const lists = [
      w.state("ironic_allocation.a").mac_addresses,
      w.state("data.ironic_node.a").mac_addresses,
      interfaces,
    ];
    expect(lists).toEqual(Array(3).fill([host.mac]));
  });
});
