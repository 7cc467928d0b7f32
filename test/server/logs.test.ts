import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { trimLogs } from "../../server/up/logs";

const folder = mkdtempSync(join(tmpdir(), "ironic-logs-"));
afterAll(() => rmSync(folder, { recursive: true }));

test("a log past its size starts again beside the one before it, and only the newest logs of agents stay", () => {
  const [log, agents, most] = [join(folder, "ironic.log"), join(folder, "agent-logs"), 50 * 2 ** 20];
  writeFileSync(log, "");
  truncateSync(log, most);
  trimLogs(log, agents);
  expect([statSync(log).size, readdirSync(folder)]).toEqual([most, ["ironic.log"]]);

  truncateSync(log, most + 1);
  mkdirSync(agents);
  for (let second = 1; second <= 102; second++) {
    writeFileSync(join(agents, `${second}`), "");
    utimesSync(join(agents, `${second}`), second, second);
  }
  trimLogs(log, agents);
  expect([statSync(log).size, statSync(`${log}.previous`).size]).toEqual([0, most + 1]);
  expect([readdirSync(agents).length, Math.min(...readdirSync(agents).map(Number))]).toEqual([100, 3]);
});
