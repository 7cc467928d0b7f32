import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { ensureIronic } from "../../server/host";
import { noteAxes } from "../lab/axes";

/** Goes through the launcher as far as Ironic's own main function, and drops a session in its place. */
const DROP_A_SESSION = `
import run_ironic
run_ironic.load([])

import queue, threading, types
from sushy.main import Sushy

def drop_a_session():
    threads = queue.Queue()
    session = Sushy.__new__(Sushy)
    session._auth = types.SimpleNamespace(close=lambda: threads.put(threading.get_ident()))
    del session
    print("same" if threads.get(timeout=60) == threading.get_ident() else "another")

run_ironic.command("singleprocess").main = drop_a_session
run_ironic.serve(quickly=False)
`;

test("Ironic logs out of a BMC in another thread than the one that drops the session", () => {
  noteAxes("ironic");
  const cwd = join(__dirname, "../../server/ironic");
  const thread = execFileSync(ensureIronic().python, ["-B", "-c", DROP_A_SESSION], { cwd, encoding: "utf8" });
  expect(thread.trim()).toBe("another");
});
