import { randomBytes } from "node:crypto";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ensureService } from "../../scripts/setup/tools";
import { send } from "../../server/http";
import { startService } from "./service";
import { renderSettings, type Settings } from "./settings";

function configure(folder: string): void {
  const keys = join(folder, "keys");
  mkdirSync(keys, { mode: 0o700 });
  for (const name of ["0", "1"]) writeFileSync(join(keys, name), `${randomBytes(32).toString("base64url")}=`);
  const settings: Settings = {
    DEFAULT: { use_stderr: true },
    database: { connection: `sqlite:///${join(folder, "keystone.sqlite")}`, sqlite_synchronous: false },
    identity: { password_hash_rounds: 4 },
    cache: { backend: "oslo_cache.dict" },
    fernet_tokens: { key_repository: keys },
    fernet_receipts: { key_repository: keys },
    credential: { key_repository: keys },
  };
  writeFileSync(join(folder, "keystone.conf"), renderSettings([settings]));
}

/** Real Keystone on a loopback port, with a user and a project called "admin". It ends with this process at the latest. */
export async function startKeystone() {
  const python = ensureService("keystone");
  const folder = mkdtempSync(join(tmpdir(), "keystone-lab-"));
  const password = `keystone-${randomBytes(8).toString("hex")}`;
  configure(folder);
  const env = { KEYSTONE_ADMIN_PASSWORD: password };
  const { url, stop } = await startService({ name: "keystone", python, folder, env });

  const post = async (path: string, body: object, headers = {}) => {
    const reply = await send(`${url}/v3${path}`, { method: "POST", body, headers });
    if (reply.status !== 201) throw new Error(`Keystone answered ${reply.status} to POST ${path}: ${reply.body}`);
    return { ...JSON.parse(reply.body.toString()), issued: reply.headers["x-subject-token"] };
  };
  const admin = { name: "admin", domain: { id: "default" } };
  const identity = { methods: ["password"], password: { user: { ...admin, password } } };
  const login = await post("/auth/tokens", { auth: { identity, scope: { project: admin } } });
  const token: string = login.issued;
  const create = (path: string, body: object) => post(path, body, { "x-auth-token": token });
  const { service } = await create("/services", { service: { type: "baremetal", name: "ironic" } });
  const headers = { "x-auth-token": token };
  const roleId = async (name: string): Promise<string> =>
    JSON.parse((await send(`${url}/v3/roles?name=${name}`, { headers })).body.toString()).roles[0].id;
  // Newer Ironic's policy names a role that this Keystone does not create.
  const { role: manager } = await create("/roles", { role: { name: "manager" } });
  await send(`${url}/v3/roles/${manager.id}/implies/${await roleId("member")}`, { method: "PUT", headers });

  return {
    /** Without /v3. */
    url,
    password,
    /** The administrator's, scoped to the project. */
    token,
    stop,
    /** A lab's `settings`, to put its Ironic behind this Keystone. */
    ironicSettings: {
      DEFAULT: { auth_strategy: "keystone" },
      keystone_authtoken: {
        auth_type: "password",
        auth_url: `${url}/v3`,
        www_authenticate_uri: url,
        username: "admin",
        password,
        project_name: "admin",
        user_domain_id: "default",
        project_domain_id: "default",
      },
    } satisfies Settings,
    /** Lists an Ironic in the catalog. */
    register: (ironicUrl: string, region: string, kind = "public") =>
      create("/endpoints", { endpoint: { service_id: service.id, url: ironicUrl, region, interface: kind } }),
    /** A project in which the administrator has only this role, and those that it implies. */
    async project(name: string, role = "member"): Promise<{ id: string }> {
      const { project } = await create("/projects", { project: { name, domain_id: "default" } });
      await send(`${url}/v3/projects/${project.id}/users/${login.token.user.id}/roles/${await roleId(role)}`, {
        method: "PUT",
        headers,
      });
      return project;
    },
    async systemToken(): Promise<string> {
      return (await post("/auth/tokens", { auth: { identity, scope: { system: { all: true } } } })).issued;
    },
    async applicationCredential(name: string): Promise<{ id: string; secret: string }> {
      const path = `/users/${login.token.user.id}/application_credentials`;
      return (await create(path, { application_credential: { name } })).application_credential;
    },
    /** The next token lasts this long, and later ones the usual hour. */
    shortenNextToken: (seconds: number) => writeFileSync(join(folder, "next-life"), String(seconds)),
  };
}
