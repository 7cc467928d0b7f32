import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { parse } from "csv-parse/sync";
import { bmc } from "../../lab/machine/bmc";
import { freePort, Machine, makeCertificates, serve } from "../lab";
import { cleanUp, lab, machine, unique, workspace } from "./support";
import { cli, follow, piped } from "./support/cli";
import { emptyFolder } from "./support/up";

const { username, password } = new Machine({});
const LOGIN = { IRONIC_BMC_PASSWORD: password };
const rowsOf = (sheet) => parse(sheet, { columns: true, relax_column_count: true });

/** A BMC with no Ironic behind it. `edit` changes the bodies that it gives. */
async function lonelyBmc({ tls = undefined, edit = (body) => body, ...options } = {}) {
  const host = new Machine({ id: unique("box"), ...options });
  const [answer, logins] = [bmc(host), []];
  const server = await serve((request) => {
    if (request.headers.authorization) logins.push(request.path);
    expect(request.method).toBe("GET");
    const reply = answer(request);
    return { ...reply, body: edit(reply.body) };
  }, tls);
  cleanUp(server.close);
  return { host, logins, url: server.url, address: new URL(server.url).host };
}

function certificates() {
  const files = makeCertificates(emptyFolder());
  return { files, tls: { cert: readFileSync(files.serverCert), key: readFileSync(files.serverKey) } };
}

test.concurrent("discover | generate and one apply give running hosts with RAID", async () => {
  const hosts = [
    await machine({ id: unique("found") }),
    await machine({ id: unique("found"), controllers: [{ id: "RAID.1" }], running: true }),
  ];
  const discovering = ["discover", "--user", username, ...hosts.map(({ driverInfo }) => driverInfo.redfish_address)];
  const generating = ["generate", "--no-provider", "--image", lab.image.url, "--checksum", lab.image.checksum];
  const { code, stdout, stderr } = await piped(
    [discovering, [...generating, "--default", "raid=1", "--default", "overwrite=true"]],
    LOGIN,
  );
  expect([code, stderr]).toEqual([0, expect.stringContaining(`Powered ON, and erased all the same: ${hosts[1].id}`)]);
  expect(stdout + stderr).not.toContain(`"${password}"`);

  const w = workspace(stdout, { variables: { bmc_password: password } });
  await w.apply();
  expect([hosts[0].volumes, hosts[1].arrays]).toMatchObject([[{ level: "1" }], [{ level: "1" }]]);
  for (const host of hosts)
    expect(host).toMatchObject({ power: "On", bootedFrom: "Hdd", configDrive: { metaData: { hostname: host.id } } });
  await w.expectEmptyPlan();
});

test.concurrent(
  "a subnet's silent addresses are all asked at once, with progress, and without a password",
  async () => {
    const { tls } = certificates();
    const { url, logins } = await lonelyBmc({ tls, edit: (body) => ({ ...body, Oem: { Acme: {} } }) });
    const { port } = new URL(url);
    const open = { now: 0, most: 0 };
    for (let last = 2; last < 202; last++) {
      const server = createServer((socket) => {
        open.most = Math.max(open.most, ++open.now);
        socket
          .resume()
          .on("error", () => undefined)
          .on("close", () => open.now--);
      });
      await once(server.listen(Number(port), `127.0.0.${last}`), "listening");
      cleanUp(() => server.close());
    }
    const { code, stdout, stderr } = await cli(["discover", "127.0.0.0/24", "--port", port], LOGIN);
    expect([code, logins, open.most]).toEqual([0, [], 200]);
    expect(stdout).toMatch(new RegExp(`^${url} +Acme +NOT verified: .*SHA-256 [\\dA-F:]{95}\n$`, "m"));
    expect(stderr).toMatch(/Asked \d+ of 254 addresses.*Found 1 BMC/s);
  },
);

test.concurrent("the password goes only to a BMC, and over plain HTTP only to an http:// URL", async () => {
  const [real, other] = [await lonelyBmc(), await lonelyBmc({ edit: () => ({ Systems: { "@odata.id": "/login" } }) })];
  const { code, stderr } = await cli(["discover", "--user", username, "--insecure", real.address, other.url], LOGIN);
  expect([code, real.logins, other.logins]).toEqual([1, [], []]);
  expect(stderr).toContain("No Redfish BMC answered");
});

test.concurrent("a certificate that cannot be verified needs a yes, a flag or its CA", async () => {
  const { tls, files } = certificates();
  const { address, logins } = await lonelyBmc({ tls });
  const args = ["discover", "--user", username, address];
  const refused = await cli(args, LOGIN);
  expect([refused.code, refused.stdout, logins]).toEqual([1, "", []]);
  expect(refused.stderr).toMatch(/NOT verified.*SHA-256.*No password was sent/s);

  const answering = async (answer) => {
    const running = follow(args, {}, { terminal: true });
    await running.shows(/Password of/);
    running.type(`${password}\r`);
    await running.shows(/\[y\/N\]/);
    running.type(`${answer}\r`);
    return [await running.code, logins.length > 0, running.output.includes(`: ${password}`)];
  };
  expect(await answering("")).toEqual([1, false, false]);
  expect(await answering("y")).toEqual([0, true, false]);

  const trust = async (...flags) => rowsOf((await cli([...args, ...flags], LOGIN)).stdout)[0]["Verify CA"];
  expect([await trust("--insecure"), await trust("--ca-cert", files.ca)]).toEqual(["false", files.ca]);
  // The CA's word is for the address in the certificate, and for no other name.
  const { stdout } = await cli(["discover", "--json", "--ca-cert", certificates().files.ca, address]);
  expect(JSON.parse(stdout)).toMatchObject([{ certificate: { verified: false } }]);
});

test.concurrent("a certificate that changes after it was accepted gets no password", async () => {
  const [first, second, port] = [certificates(), certificates(), await freePort()];
  const [answer, logins] = [bmc(new Machine({})), []];
  const start = ({ tls }) =>
    serve((request) => (logins.push(request.headers.authorization), answer(request)), tls, port);
  const honest = await start(first);
  const running = follow(["discover", "--user", username, `127.0.0.1:${port}`], LOGIN, { terminal: true });
  await running.shows(/\[y\/N\]/);
  await honest.close();
  cleanUp((await start(second)).close);
  running.type("y\r");
  expect([await running.code, logins.filter(Boolean)]).toEqual([1, []]);
  expect(running.output).toContain("its certificate has changed");
});

test.concurrent("it stops after three refused logins, and the sheet names what was not read", async () => {
  const good = await lonelyBmc();
  const others = await Promise.all(Array.from({ length: 8 }, () => lonelyBmc({ password: "another" })));
  const { code, stdout, stderr } = await cli(
    ["discover", "--user", username, ...[good, ...others].map(({ url }) => url)],
    LOGIN,
  );
  expect([code, others.flatMap(({ logins }) => logins).length]).toEqual([1, 3]);
  expect(stderr).toContain("Stopped after 3 refused logins");
  expect(rowsOf(stdout).map(({ Name }) => Name)).toEqual([good.host.id, ...others.map(() => "# not read")]);
});

test.concurrent("a BMC's text is no formula in the sheet, and is itself again in the configuration", async () => {
  const text = { Manufacturer: "@SUM(A1)", Model: '=HYPERLINK("x");=1+1', SerialNumber: "=2+3" };
  const { url } = await lonelyBmc({ edit: (body) => (body.SerialNumber && body.Boot ? { ...body, ...text } : body) });
  const discovering = ["discover", "--user", username, url];
  const { stdout } = await cli(discovering, LOGIN);
  expect(rowsOf(stdout)).toMatchObject([{ Vendor: "'@SUM(A1)", Serial: "'=2+3" }]);
  expect(stdout).not.toMatch(/(^|[,;])"?[=@]/m);
  expect((await piped([discovering, ["generate"]], LOGIN)).stdout).toMatch(/serial += "=2\+3"/);
});

test.concurrent(
  "a Dell gets the scheme that its firmware needs and its service tag, and a board is no machine",
  async () => {
    const dell = (version) =>
      lonelyBmc({
        serviceTag: `TAG${version}`,
        faults: { secondSystem: true },
        edit: (body) => (body.ManagerType ? { ...body, FirmwareVersion: `${version}.00.00.00` } : body),
      });
    const bmcs = [await dell(5), await dell(7)];
    const { stdout } = await cli(["discover", "--user", username, ...bmcs.map(({ url }) => url)], LOGIN);
    expect(rowsOf(stdout)).toMatchObject(
      bmcs.map(({ host, url }, n) => ({
        Name: host.serviceTag.toLowerCase(),
        "BMC address": `${["idrac", "redfish"][n]}-virtualmedia+${url}/redfish/v1/Systems/${host.id}`,
        ...{ Serial: host.serviceTag, MACs: host.mac, Power: "off", Health: "OK" },
      })),
    );
  },
);
