// Put your vendor's step here, such as `management.clear_job_queue` for an iDRAC, or one that a hardware manager in
// your ramdisk offers. This one is in every ramdisk; it stresses the CPU for as long as `driver_info` says.
const VENDOR_STEP = { interface: "deploy", step: "burnin_cpu" };

/**
 * Starts each cleaning that builds RAID with the vendor's step. The planner still decides when to clean, and still
 * journals, waits, checks the result and resumes after a crash.
 *
 * @param {import("terraform-provider-ironic/ironic").Provisioner} standard
 * @returns {import("terraform-provider-ironic/ironic").Provisioner}
 */
export function withVendorStep(standard) {
  return {
    ...standard,
    perform(observation, write, signal) {
      if (write.kind !== "transition" || write.transition.target !== "clean" || !write.purposes?.includes("raid")) {
        return standard.perform(observation, write, signal);
      }
      const transition = { ...write.transition, clean_steps: [VENDOR_STEP, ...write.transition.clean_steps] };
      return standard.perform(observation, { ...write, transition }, signal);
    },
  };
}
