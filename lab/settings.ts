import type { Settings } from "../server/ironic";

// For an Ironic that has only virtual machines.

/** Virtual machines answer at once. */
export const quickSettings: Settings = {
  DEFAULT: { minimum_required_memory: 0 },
  conductor: { node_locked_retry_attempts: 20 },
  agent: { post_deploy_get_power_state_retry_interval: 1, command_wait_interval: 1 },
  redfish: {
    connection_attempts: 2,
    connection_retry_interval: 1,
    raid_config_status_interval: 1,
    firmware_update_status_interval: 1,
    firmware_update_fail_interval: 1,
    // A virtual BMC is back at once after an update.
    firmware_update_reboot_delay: 1,
    firmware_update_bmc_version_check_interval: 1,
    firmware_update_required_successes: 0,
  },
};

/** Only an Ironic with `shortcuts.py` takes these fractions. */
export const shortcutSettings: Settings = {
  conductor: { node_locked_retry_interval: 0.1 },
  redfish: { connection_retry_interval: 0.1 },
};

/** A virtual machine's agent has neither TLS nor logs. */
export const virtualAgentSettings: Settings = { agent: { deploy_logs_collect: "never", require_tls: false } };
