import { copyFileSync, existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type IronicInstallation, SetupError } from "../host";
import type { Folder, FolderRecord } from "./folder";

/** Carries out a task of run_ironic.py. */
type Run = (task: string, database?: string) => void;
type Release = NonNullable<FolderRecord["ironic"]>;

// SQLite keeps its newest changes in the second file.
const FILES = ["ironic.sqlite", "ironic.sqlite-wal"];

/** Creates the database, or brings it to this Ironic's schema. A failed upgrade leaves it as it was. */
export function prepareDatabase(folder: Folder, ironic: IronicInstallation, run: Run): void {
  const last = folder.record.ironic;
  if (folder.record.upgrading) restore(folder);

  if (!last && !hasDatabase(folder)) {
    create(folder, run);
  } else if (!last) {
    // Somebody has put it there, and only Ironic can tell what it needs.
    migrate(folder, ironic, run, "It was not made in this folder. To start without it, move it away.");
  } else if (!hasDatabase(folder)) {
    throw new SetupError(`${folder.dataPath("ironic.sqlite")} is missing. Restore it, or choose another --dir.`);
  } else if (last.version !== ironic.version || last.fingerprint !== ironic.fingerprint) {
    upgrade(folder, last, ironic, run);
  }

  const { python, version, fingerprint } = ironic;
  Object.assign(folder.record, { ironic: { python, version, fingerprint }, upgrading: undefined });
  folder.save();
}

export const hasDatabase = (folder: Folder) => existsSync(folder.dataPath("ironic.sqlite"));

/** It gets its name only when it is whole, so that no start ever has to delete a database. */
function create(folder: Folder, run: Run): void {
  const scratch = folder.dataPath("tmp");
  run("create", join(scratch, "ironic.sqlite"));
  removeDatabase(folder);
  for (const name of FILES.toReversed().filter((name) => existsSync(join(scratch, name)))) {
    renameSync(join(scratch, name), folder.dataPath(name));
  }
}

function upgrade(folder: Folder, from: Release, to: Release, run: Run): void {
  const advice = `To go on with Ironic ${from.version}, set IRONIC_PYTHON to a Python that has it. It was ${from.python}.`;
  if (to.version.localeCompare(from.version, "en", { numeric: true }) < 0) {
    throw new SetupError(`The database is from Ironic ${from.version}, and ${to.version} is older. ${advice}`);
  }
  console.error(`Upgrading the database from Ironic ${from.version} to ${to.version}.`);
  migrate(folder, to, run, advice);
}

function migrate(folder: Folder, to: Release, run: Run, advice: string): void {
  backUp(folder);
  try {
    run("upgrade");
    run("online_data_migrations");
  } catch (error) {
    restore(folder);
    const cause = (error as Error).message;
    throw new SetupError(
      `Ironic ${to.version} could not upgrade the database, which is as it was. ${cause}\n${advice}`,
    );
  }
}

const backupOf = (folder: Folder) => folder.dataPath("before-upgrade");

function copyDatabase(from: string, to: string): void {
  for (const name of FILES.filter((name) => existsSync(join(from, name))))
    copyFileSync(join(from, name), join(to, name));
}

function backUp(folder: Folder): void {
  rmSync(backupOf(folder), { recursive: true, force: true });
  mkdirSync(backupOf(folder));
  copyDatabase(folder.data, backupOf(folder));
  folder.record.upgrading = true;
  folder.save();
}

function restore(folder: Folder): void {
  removeDatabase(folder);
  copyDatabase(backupOf(folder), folder.data);
  folder.record.upgrading = undefined;
  folder.save();
}

function removeDatabase(folder: Folder): void {
  for (const name of [...FILES, "ironic.sqlite-shm"]) rmSync(folder.dataPath(name), { force: true });
}
