import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import shortcuts from "../../lab/shortcuts.py";
import adaptations from "./adaptations.py";
import credentials from "./credentials.py";
import extensions from "./extensions.py";
import run_ironic from "./run_ironic.py";

/** Writes our Python scripts, which the executable holds as text, into `folder`. */
export function writeScripts(folder: string): { runIronic: string; credentials: string } {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const [name, text] of Object.entries({ adaptations, credentials, extensions, run_ironic, shortcuts })) {
    writeFileSync(join(folder, `${name}.py`), text);
  }
  return { runIronic: join(folder, "run_ironic.py"), credentials: join(folder, "credentials.py") };
}
