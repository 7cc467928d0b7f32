import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import {
  chmodSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { SetupError } from "../host";
import * as z from "zod";

const FORMAT = 1;

const recordSchema = z.object({
  format: z.literal(FORMAT),
  /** The API's. */
  password: z.string(),
  /** The first part of the path of every boot ISO. */
  bootSecret: z.string(),
  /** The same for every image. Absent in a folder of an earlier release, which served them to anybody. */
  imageSecret: z.string().optional(),
  /** Running systems may name a checksum file at that public address, which alone tells what they were installed from. */
  hadPublicImages: z.literal(true).optional(),
  /** The password of the virtual machines' BMCs. */
  bmcPassword: z.string(),
  /** Users' configurations and state hold URLs, so a port that was chosen once is kept. */
  ports: z.record(z.string(), z.int()),
  virtualMachines: z.int().optional(),
  /** Where machines boot from the network. Nodes that do so cannot be managed without it, so it is kept too. */
  pxe: z.object({ device: z.string(), range: z.tuple([z.string(), z.string()]).optional() }).optional(),
  /** The version of the agent that `up` last built for it. */
  agent: z.string().optional(),
  /** The Ironic whose schema the database has. */
  ironic: z.object({ python: z.string(), version: z.string(), fingerprint: z.string() }).optional(),
  /** Set while the database is being upgraded, so that a start after a crash goes back to the backup. */
  upgrading: z.literal(true).optional(),
});

export type FolderRecord = z.infer<typeof recordSchema> & { imageSecret: string };

// Ironic's settings split lists at commas and expand $NAME, and its file URLs are not decoded.
const UNUSABLE = /[,$?#%;\p{Cc}]/u;

const secret = () => randomBytes(24).toString("hex");

/** Writes a file that only its owner can read, whole or not at all. */
export function writePrivately(file: string, content: string): void {
  const partial = `${file}.partial`;
  rmSync(partial, { force: true });
  writeFileSync(partial, content, { mode: 0o600, flush: true });
  renameSync(partial, file);
}

/** The folder of one `up`, locked until `close`. */
export class Folder {
  readonly root: string;
  /** Holds all that users need not touch, and every secret but those in `env`. */
  readonly data: string;
  readonly record: FolderRecord;
  private readonly lock: number;

  constructor(dir: string) {
    this.root = resolve(dir);
    this.data = join(this.root, "data");
    this.create();
    this.lock = this.takeLock();
    this.record = this.readRecord();
    this.save();
  }

  /** A file beside `data`. */
  path(name: "env" | "images" | "machines.csv" | "ironic.conf"): string {
    return join(this.root, name);
  }

  dataPath(...names: string[]): string {
    return join(this.data, ...names);
  }

  save(): void {
    writePrivately(this.dataPath("up.json"), JSON.stringify(this.record, null, 2));
  }

  close(): void {
    closeSync(this.lock);
  }

  private create(): void {
    const unusable = UNUSABLE.exec(this.root)?.[0];
    if (unusable) {
      throw new SetupError(
        `Ironic cannot work in ${this.root}, whose path has ${JSON.stringify(unusable)}. Choose another --dir.`,
      );
    }
    mkdirSync(this.root, { recursive: true });
    const present = readdirSync(this.root);
    const taken = ["data", "env", "machines.csv"].filter((name) => present.includes(name));
    if (taken.length > 0 && !this.isOurs()) {
      throw new SetupError(`${this.root} has ${taken.join(" and ")}, which up did not make. Choose another --dir.`);
    }
    if (present.length === 0) writeFileSync(join(this.root, ".gitignore"), "*\n");
    mkdirSync(this.data, { recursive: true, mode: 0o700 });
    // A copy of the folder may have lost its modes.
    chmodSync(this.data, 0o700);
    mkdirSync(this.path("images"), { recursive: true });
  }

  private isOurs(): boolean {
    return ["up.json", "lock"].some((name) => existsSync(this.dataPath(name)));
  }

  /** The lock belongs to the open file, so it outlasts `flock`, and ends with this process however that ends. `env` takes it for a moment. */
  private takeLock(): number {
    const file = openSync(this.dataPath("lock"), "a", 0o600);
    const { status, error } = spawnSync("flock", ["--wait", "1", "0"], { stdio: [file, "ignore", "inherit"] });
    if (status === 0) return file;
    closeSync(file);
    if (error) throw new SetupError(`Could not run flock, which is part of util-linux: ${error.message}`);
    throw new SetupError(`Another up is running in ${this.root}. Use that one, stop it, or choose another --dir.`);
  }

  private readRecord(): FolderRecord {
    if (!existsSync(this.dataPath("up.json")) && !existsSync(this.dataPath("ironic.sqlite"))) {
      return {
        format: FORMAT,
        password: secret(),
        bootSecret: secret(),
        imageSecret: secret(),
        bmcPassword: secret(),
        ports: {},
      };
    }
    const { imageSecret, ...stored } = readRecordOf(this.root);
    return imageSecret ? { ...stored, imageSecret } : { ...stored, imageSecret: secret(), hadPublicImages: true };
  }
}

/** It needs no lock, since the file is always whole. */
export function readRecordOf(root: string): z.infer<typeof recordSchema> {
  const file = join(root, "data", "up.json");
  let stored: unknown;
  try {
    stored = JSON.parse(readFileSync(file, "utf8"));
  } catch (error) {
    throw new SetupError(`${file} cannot be read: ${(error as Error).message}. Restore it from a backup.`);
  }
  if (z.object({ format: z.number().gt(FORMAT) }).safeParse(stored).success) {
    throw new SetupError(`${root} was written by a later release of terraform-provider-ironic. Use that one.`);
  }
  const { data, error } = recordSchema.safeParse(stored);
  if (error) throw new SetupError(`${file} is damaged. Restore it from a backup.\n${z.prettifyError(error)}`);
  return data;
}
