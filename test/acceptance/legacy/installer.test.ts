import { createInspector } from "../../lab/inspector";
import { cleanUp, machine, privateLab, proxy, until, workspace } from "../support";

const credentials = { username: "bootstrap-user", password: "ironic-s3cret" };
const inspectorCredentials = { username: "inspector-user", password: "inspector-s3cret" };
const ignition = JSON.stringify({ ignition: { version: "3.2.0" } });
const bios = JSON.stringify([{ name: "ProcVirtualization", value: "Enabled" }]);

test("the installer's shape deploys three masters on an Ironic that starts after the apply", async () => {
  const inspector = await createInspector(inspectorCredentials);
  cleanUp(() => inspector.stop());
  // Recent releases of Ironic cannot use the service, so this is Debian's whichever the other tests use.
  const lab = await privateLab({ credentials, delayed: true, settings: inspector.ironicSettings, python: "" });
  const [via, machines] = await Promise.all([
    proxy(undefined, lab),
    Promise.all([0, 1, 2].map(() => machine({}, lab))),
  ]);
  const volumes = [{ level: "1", name: "os", sizeGibibytes: 100 }];
  const ws = workspace("", {
    example: "test/fixtures/legacy/installer",
    source: "openshift/local/ironic",
    variables: {
      endpoints: {
        ...credentials,
        ironic: `${via.url}/v1`,
        inspector: `${inspector.url}/v1`,
        inspector_username: inspectorCredentials.username,
        inspector_password: inspectorCredentials.password,
      },
      ignition,
      hosts: machines.map(({ mac }, i) => ({
        name: `master-${i}`,
        mac,
        driver: "redfish",
        boot_interface: "ipxe",
        deploy_interface: "custom-agent",
        inspect_interface: "inspector",
        management_interface: "",
        power_interface: "",
        raid_interface: "redfish",
        vendor_interface: "",
        raid_config: JSON.stringify({ hardwareRAIDVolumes: volumes, softwareRAIDVolumes: null }),
        bios_settings: i < 2 ? bios : "null",
      })),
      driver_infos: machines.map(({ driverInfo }) => ({ ...driverInfo, redfish_verify_ca: "false", deploy_iso: "" })),
      properties: machines.map(() => ({ cpu_arch: "x86_64", local_gb: "50", capabilities: "boot_mode:uefi" })),
      root_devices: [{ name: "s== /dev/sda" }, { size: ">= 50" }, {}],
      instance_infos: [{}, {}, { capabilities: "boot_option:local" }],
    },
  });

  const applying = ws.apply();
  const ramdisks = async () => {
    await until(() => via.requests.length > 1, "the provider to try Ironic again");
    await Promise.all([lab.start(), inspector.start(lab)]);
    await Promise.all(
      machines.map(async (host, i) => {
        await lab.api.waitForState(`master-${i}`, "inspect wait");
        await until(() => inspector.report(host, `192.0.2.${10 + i}`), "the inspector to take a report");
      }),
    );
  };
  await Promise.all([applying, ramdisks()]);

  for (const host of machines) {
    expect(host.volumes).toHaveLength(1);
    expect(host.image).toMatchObject({ step: "install_coreos" });
    expect(JSON.parse(host.configDrive!.userData!)).toEqual(JSON.parse(ignition));
  }
  expect(machines.map((host) => host.bios.ProcVirtualization)).toEqual(["Enabled", "Enabled", "Disabled"]);
  expect(await lab.api.node("master-2")).toMatchObject({
    provision_state: "active",
    power_interface: "redfish",
    instance_info: { capabilities: { boot_option: "local" } },
  });
  const deploys = via.writes().filter(({ body }) => body?.target === "active");
  expect(new Set(deploys.map(({ headers }) => headers["x-openstack-ironic-api-version"]))).toEqual(new Set(["1.69"]));

  const interfaces = machines.map(({ mac }, i) => [{ name: "eno1", mac, ip: `192.0.2.${10 + i}` }]);
  const facts = { finished: true, state: "finished", error: "", cpu_arch: "x86_64", cpu_count: 16, memory_mb: 65536 };
  await ws.expectEmptyPlan();
  expect(ws.output("interfaces")).toEqual(interfaces);
  expect(ws.state("data.ironic_introspection.master[0]")).toMatchObject(facts);

  const reader = workspace(`data "ironic_introspection" "a" { uuid = "master-0" }`, {
    provider: "",
    env: {
      IRONIC_ENDPOINT: lab.url,
      IRONIC_MICROVERSION: "1.69",
      IRONIC_AUTH_STRATEGY: "http_basic",
      IRONIC_HTTP_BASIC_USERNAME: credentials.username,
      IRONIC_HTTP_BASIC_PASSWORD: credentials.password,
      IRONIC_INSPECTOR_ENDPOINT: inspector.url,
      INSPECTOR_HTTP_BASIC_USERNAME: inspectorCredentials.username,
      INSPECTOR_HTTP_BASIC_PASSWORD: "wrong",
    },
  });
  expect(await reader.applyFails()).toMatch(/Cannot read from the inspector[^]*401[^]*inspector's user name/);

  // Ironic has kept a copy of what the inspector found.
  delete reader.env.IRONIC_INSPECTOR_ENDPOINT;
  await reader.apply();
  expect(reader.state("data.ironic_introspection.a")).toMatchObject({ ...facts, interfaces: interfaces[0] });
});
