// A step hook: a vendor's step before each RAID build, and a mark on each node that is about to be cleaned.
//
//   provider "ironic" {
//     plugin        = "./vendor-hook.mjs"
//     plugin_config = { ticket = "CHG-1234" }
//   }

/** @type {import("terraform-provider-ironic/ironic").HookPlugin} */
export default {
  version: 1,

  // Put your vendor's step here, such as `management.clear_job_queue` for an iDRAC. This one is in every ramdisk.
  steps: [{ before: "raid", interface: "deploy", step: "burnin_cpu" }],

  hook: ({ standard, client, config, log }) => ({
    async perform(observation, write, signal) {
      if (write.kind === "transition" && write.transition.target === "clean" && config.ticket) {
        const { uuid } = observation.node;
        log.info(`Cleaning ${uuid}`);
        const body = [{ op: "add", path: "/extra/ticket", value: config.ticket }];
        await client.request("PATCH", `/nodes/${uuid}`, { body, signal });
      }
      return standard.perform(observation, write, signal);
    },
  }),
};
