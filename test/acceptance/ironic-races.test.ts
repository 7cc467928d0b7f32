// Each race is too rare to wait for, so the other thread's move is made by hand, inside the newest Ironic's own code.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { projectRoot } from "../../scripts/setup/project";
import { newestPython } from "./support/shared";
import { emptyFolder } from "./support/up";

/** What `attempt` returns or raises, before and after the adaptation. */
function outcomes(adaptation, setting) {
  const script = `
import json, sys
from unittest import mock
sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
import adaptations
adaptations.stay_on_loopback()
${setting}
def outcome():
    try:
        return attempt()
    except Exception as error:
        return type(error).__name__
before = outcome()
adaptations.${adaptation}()
print(json.dumps([before, outcome()]))`;
  const args = ["-c", script, join(projectRoot, "server/ironic"), emptyFolder()];
  return JSON.parse(execFileSync(newestPython, args, { encoding: "utf8", stdio: "pipe" }));
}

test("a download that ends while the image cache is tidied fails no boot", () => {
  const setting = `
from ironic.drivers.modules import image_cache
def attempt():
    with mock.patch("os.listdir", return_value=["gone"]):
        image_cache.ImageCache(sys.argv[2], 1, 1).clean_up()
    return "tidied"`;
  expect(outcomes("tidy_caches_beside_downloads", setting)).toEqual(["FileNotFoundError", "tidied"]);
});

test.each([
  ["apply_configuration", "resumed"],
  ["create_configuration", "InvalidStateRequested"],
])("a poll of a BIOS step that gets the lock during %s is %s", (step, outcome) => {
  const setting = `
from ironic.conductor import manager, rpcapi, task_manager, utils
def task_at(step):
    task = mock.MagicMock(shared=True)
    task.__enter__.return_value = task
    task.node = mock.Mock(provision_state="clean wait", clean_step={"step": step}, deploy_step={}, service_step={})
    return task
task_manager.TaskManager = lambda *args, **options: task_at("${step}")
serve = lambda context, uuid, topic: manager.ConductorManager.continue_node_clean(mock.Mock(), context, uuid)
rpcapi.ConductorAPI = lambda: mock.Mock(continue_node_clean=serve)
def attempt():
    utils.notify_conductor_resume_clean(task_at("apply_configuration"))
    return "resumed"`;
  expect(outcomes("resume_only_the_polled_step", setting)).toEqual(["resumed", outcome]);
});
