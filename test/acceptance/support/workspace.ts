import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { projectRoot } from "../../../scripts/setup/project";
import { defaultSource, hclString, writeCliConfig } from "../../../scripts/setup/provider";
import { isolatedEnvironment } from "../../../server/host";
import { noteAxes } from "../../lab/axes";
import { beginAudit, machinesOfTest } from "./audit";
import { joined, type Result, type Running, startCommand } from "./command";
import { cleanUp, type Cli, clis, executable, type Json, lab } from "./shared";

export interface WorkspaceOptions {
  /** By default LAB_CLI, or else tofu. */
  cli?: Cli;
  /** Ironic's URL: the shared lab's, unless a proxy or a private lab is wanted. */
  url?: string;
  /** The whole body of the provider block, in place of `url`. */
  provider?: string;
  /** A folder of the project to copy, which brings its own `terraform` and `provider` blocks. */
  example?: string;
  variables?: Record<string, unknown>;
  env?: NodeJS.ProcessEnv;
  /** "mirror" installs the provider through a real `init`, which the test calls. */
  install?: "override" | "mirror";
  source?: string;
  /** The version under which the mirror offers the provider. */
  version?: string;
  executable?: string;
  /** Keeps TLS between the CLI and the provider in every command, as LAB_ALWAYS_TLS does. `spawn` always has it. */
  alwaysTls?: boolean;
}

export interface Change {
  address: string;
  /** Such as ["update"] or ["delete", "create"]. */
  actions: string[];
  before: Json;
  after: Json;
  after_unknown: Json;
  importing?: Json;
}

export interface Plan extends Result {
  /** Every resource that would change or be imported. */
  changes: Change[];
  /** The same in brief: `{ "ironic_node.a": "update", "ironic_deployment.a": "delete, create" }`. */
  actions: Record<string, string>;
  /** All of `show -json`. */
  json: Json;
}

/** A temporary folder in which a real CLI runs the built provider. */
export class Workspace {
  readonly dir: string;
  readonly env: NodeJS.ProcessEnv;
  /** May be changed between commands. */
  cli: Cli;
  private readonly home = mkdtempSync(join(tmpdir(), "ironic-workspace-"));
  private shown: { saved: Buffer; json: string } | undefined;

  constructor(private readonly options: WorkspaceOptions = {}) {
    cleanUp(() => rmSync(this.home, { recursive: true, force: true }));
    if (!options.cli) noteAxes("cli");
    this.cli = options.cli ?? ((process.env.LAB_CLI || "tofu") as Cli);
    if (!clis[this.cli]) throw new Error(`The CLI "${this.cli}" is none of: ${Object.keys(clis).join(", ")}.`);
    this.dir = join(this.home, "work");
    mkdirSync(this.dir);
    const source = options.source ?? defaultSource;
    const installed = this.addToMirror(source, options.version ?? "0.1.0", options.executable ?? executable);
    const overrides = options.install === "mirror" ? {} : { [source]: installed };
    this.env = {
      ...isolatedEnvironment(),
      ...writeCliConfig(join(this.home, "cli.tfrc"), join(this.home, "mirror"), overrides),
      HOME: this.home,
      XDG_CONFIG_HOME: join(this.home, ".config"),
      TF_IN_AUTOMATION: "1",
      TF_INPUT: "0",
      // The CLIs live for a second or so, and would spend a good part of it collecting garbage.
      GOGC: "400",
      // Node and Bun parse this file at every launch, and nothing on loopback is signed by those CAs.
      NODE_EXTRA_CA_CERTS: undefined,
      ...options.env,
    };
    if (options.example) {
      const filter = (path: string) => !/^\.terraform|\.tfstate|\.tfvars(\.json)?$/.test(basename(path));
      cpSync(resolve(projectRoot, options.example), this.dir, { recursive: true, filter });
    } else this.provider(options.provider ?? `url = ${hclString(options.url ?? lab.url)}`);
    if (options.variables) this.variables(options.variables);
  }

  /** Offers one more provider, or version, to `init`. */
  addToMirror(source: string, version: string, program: string): string {
    const platform = `${process.platform}_${process.arch === "x64" ? "amd64" : process.arch}`;
    const path = join(this.home, "mirror", source, version, platform, `terraform-provider-${basename(source)}`);
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(program, path);
    return path;
  }

  /** Replaces the body of the provider block. */
  provider(body: string, source = this.options.source ?? defaultSource): this {
    const required = `terraform {\n  required_providers {\n    ironic = { source = ${hclString(source)} }\n  }\n}`;
    return this.write(`${required}\n\nprovider "ironic" {\n${body}\n}\n`, "provider.tf");
  }

  variables(values: Record<string, unknown>): this {
    return this.write(JSON.stringify(values), "terraform.tfvars.json");
  }

  write(content: string | Buffer, name = "main.tf"): this {
    mkdirSync(dirname(join(this.dir, name)), { recursive: true });
    writeFileSync(join(this.dir, name), content);
    return this;
  }

  read(name: string): string {
    return readFileSync(join(this.dir, name), "utf8");
  }

  /** Starts a command that the test will watch, interrupt or kill. */
  spawn(args = ["apply", "-auto-approve", "-json"]): Running {
    const running = startCommand(clis[this.cli], args, this.dir, this.env);
    return { ...running, kill: () => this.killBetweenSaves(running) };
  }

  private complete(args: string[]): Promise<Result> {
    // The keys and handshakes of its launches are a sixth of a small command's CPU.
    const hasTls = this.options.alwaysTls || process.env.LAB_ALWAYS_TLS;
    const env = hasTls ? this.env : { ...this.env, TF_DISABLE_PLUGIN_TLS: "1" };
    return startCommand(clis[this.cli], args, this.dir, env).result;
  }

  /** The CLIs empty the state file before they write it. A kill in between would lose it, whatever the provider does. */
  private async killBetweenSaves(running: Running): Promise<Result> {
    let saved = this.wholeState();
    for (let look = 0; !saved && look < 5; look++) saved = await sleep(10).then(() => this.wholeState());
    const result = await running.kill();
    if (saved && !this.wholeState()) this.write(saved, "terraform.tfstate");
    return result;
  }

  private wholeState(): string | undefined {
    const text = existsSync(join(this.dir, "terraform.tfstate")) ? this.read("terraform.tfstate") : "";
    return text.endsWith("}\n") ? text : undefined;
  }

  /** Runs any command, whatever its outcome. */
  run(args: string[]): Promise<Result> {
    const applies = ["apply", "destroy"].includes(args[0]) && args.includes("-json");
    return applies && machinesOfTest().length > 0 ? this.applyAudited(args) : this.complete(args);
  }

  /** Plans and applies in two steps, so that the machines can be checked against the plan. */
  private async applyAudited([command, ...args]: string[]): Promise<Result> {
    const flags = args.filter((arg) => arg !== "-auto-approve");
    if (flags.includes("tfplan")) return this.applySaved("tfplan", flags.slice(0, -1));
    const file = join(this.home, "audited.tfplan");
    const planning = ["plan", `-out=${file}`, ...(command === "destroy" ? ["-destroy"] : []), ...flags];
    const planned = await this.complete(planning);
    if (planned.code !== 0) return planned;
    const forApply = flags.filter((flag) => /^-(json|parallelism)/.test(flag));
    return joined(planned, await this.applySaved(file, forApply));
  }

  private async applySaved(file: string, flags: string[]): Promise<Result> {
    const finishAudit = await beginAudit(await this.show(file));
    const result = await this.complete(["apply", ...flags, file]);
    const saved = new Map(this.instances());
    finishAudit((address) => saved.get(address)?.attributes, result.code === 0);
    return result;
  }

  /** A plan that a test has looked at is not shown again for its audit. */
  private async show(file: string): Promise<Json> {
    const saved = readFileSync(resolve(this.dir, file));
    if (!this.shown?.saved.equals(saved))
      this.shown = { saved, json: (await this.succeed("show", "-json", file)).stdout };
    return JSON.parse(this.shown.json);
  }

  private async succeed(...args: string[]): Promise<Result> {
    const result = await this.run(args);
    if (result.code === 0) return result;
    throw new Error(`${this.cli} ${args.join(" ")} failed:\n${result.errors || result.stdout}\n${result.stderr}`);
  }

  private async fail(...args: string[]): Promise<string> {
    const { code, errors, stdout, stderr } = await this.run(args);
    if (code === 1 && errors) return errors;
    throw new Error(
      `${this.cli} ${args.join(" ")} should have given an error, but ended with ${code}:\n${stdout}${stderr}`,
    );
  }

  init = (...args: string[]) => this.succeed("init", "-no-color", ...args);
  apply = (...args: string[]) => this.succeed("apply", "-auto-approve", "-json", ...args);
  destroy = (...args: string[]) => this.succeed("destroy", "-auto-approve", "-json", ...args);
  import = (address: string, id: string) => this.succeed("import", "-no-color", address, id);

  /** Each returns the errors' summaries and details, without line wrapping. */
  applyFails = (...args: string[]) => this.fail("apply", "-auto-approve", "-json", ...args);
  destroyFails = (...args: string[]) => this.fail("destroy", "-auto-approve", "-json", ...args);
  planFails = (...args: string[]) => this.fail("plan", "-json", ...args);

  /** Saves the plan as `tfplan`, which `apply("tfplan")` runs. */
  async plan(...args: string[]): Promise<Plan> {
    const result = await this.succeed("plan", "-json", "-out=tfplan", ...args);
    const json = await this.show("tfplan");
    const changes: Change[] = (json.resource_changes ?? [])
      .map(({ address, change }: Json) => ({ address, ...change }))
      .filter(({ actions, importing }: Change) => importing || actions[0] !== "no-op");
    const actions = Object.fromEntries(changes.map((change) => [change.address, change.actions.join(", ")]));
    return { ...result, changes, actions, json };
  }

  /** Fails with the plan's text unless it is empty. It takes one command where `plan` takes two. */
  async expectEmptyPlan(): Promise<void> {
    const { code, stdout, stderr } = await this.run(["plan", "-no-color", "-detailed-exitcode"]);
    expect(code === 0 ? "an empty plan" : stdout + stderr).toBe("an empty plan");
  }

  private stateFile(): Json {
    return (
      (existsSync(join(this.dir, "terraform.tfstate")) && JSON.parse(this.read("terraform.tfstate") || "null")) || {}
    );
  }

  private instances(): [string, Json][] {
    return (this.stateFile().resources ?? []).flatMap(({ module, mode, type, name, instances }: Json) =>
      instances.map((instance: Json) => {
        const key = instance.index_key === undefined ? "" : `[${JSON.stringify(instance.index_key)}]`;
        return [[module, mode === "data" && "data", type, name].filter(Boolean).join(".") + key, instance];
      }),
    );
  }

  /** The addresses in the state. */
  addresses(): string[] {
    return this.instances().map(([address]) => address);
  }

  tainted(): string[] {
    return this.instances().flatMap(([address, { status }]) => (status === "tainted" ? [address] : []));
  }

  /** A resource's attributes in the state, with dynamic ones as plain values. */
  state(address: string): Json {
    const instance = this.instances().find(([found]) => found === address)?.[1];
    if (!instance) throw new Error(`The state has no ${address}, only: ${this.addresses().join(", ")}`);
    const isDynamic = (value: Json) =>
      Object.keys(value ?? {})
        .sort()
        .join() === "type,value";
    return Object.fromEntries(
      Object.entries<Json>(instance.attributes).map(([name, value]) => [name, isDynamic(value) ? value.value : value]),
    );
  }

  output(name: string): Json {
    return this.stateFile().outputs?.[name]?.value;
  }
}

export function workspace(hcl = "", options: WorkspaceOptions = {}): Workspace {
  const created = new Workspace(options);
  return hcl ? created.write(hcl) : created;
}
