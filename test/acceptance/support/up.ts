import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isolatedEnvironment } from "../../../server/host";
import { apiOf } from "./api";
import { startCommand } from "./command";
import { cleanUp, executable, newestPython, until } from "./shared";

export function emptyFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "ironic-up-"));
  cleanUp(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const upEnvironment = (env: NodeJS.ProcessEnv = {}) => ({
  ...isolatedEnvironment(),
  NEWEST_IRONIC_PYTHON: newestPython,
  ...env,
});

/** Starts `up` on a folder, without waiting for it. */
export const spawnUp = (dir: string, args: string[] = [], env: NodeJS.ProcessEnv = {}) =>
  startCommand(executable, ["up", "--dir", dir, ...args], tmpdir(), upEnvironment(env));

/** Starts `up`, and waits for its file `env` as a script would. */
export async function startUp(dir: string, args: string[] = [], env: NodeJS.ProcessEnv = {}) {
  const file = join(dir, "env");
  const leftOver = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  const running = spawnUp(dir, args, env);
  let failure: string | undefined;
  void running.result.then(({ stderr }) => (failure = `up has ended:\n${stderr}`));
  // A crash leaves the file behind.
  const isNew = () => existsSync(file) && statSync(file).mtimeMs !== leftOver;
  await until(() => failure ?? isNew(), "up to be ready");
  if (failure) throw new Error(failure);

  const lines = readFileSync(file, "utf8").matchAll(/^export (\w+)='?(.*?)'?$/gm);
  const variables = Object.fromEntries([...lines].map(([, name, value]) => [name, value]));
  const api = apiOf({
    url: variables.IRONIC_ENDPOINT,
    credentials: { username: variables.IRONIC_HTTP_BASIC_USERNAME, password: variables.IRONIC_HTTP_BASIC_PASSWORD },
    tls: variables.IRONIC_CA_CERT ? { ca: readFileSync(variables.IRONIC_CA_CERT, "utf8") } : undefined,
  });
  return { ...running, dir, variables, api };
}

export const sha256 = (text) => createHash("sha256").update(text).digest("hex");

/** What a server answers that has this file, and this checksum beside it. */
export const publishing =
  (text, digest = sha256(text)) =>
  ({ path }) => ({
    status: 200,
    body: Buffer.from(path.endsWith(".sha256") ? `${digest}  file\n` : text),
  });
