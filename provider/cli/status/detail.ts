import { readFile } from "node:fs/promises";
import { type IronicClient, orHidden, redact } from "../../../lib/ironic/api";
import { historyLines, lastErrorOf, type Node, redfishSettings, storedHardware } from "../../../lib/ironic/model";
import {
  type BmcEvent,
  describeMachine,
  type Hardware,
  listParts,
  readEvents,
  RedfishError,
} from "../../../lib/redfish";
import type { Machine } from "./machine";
import type { FleetReader } from "./reader";
import { attentionLines, machineTable, section } from "./words";

const EVENTS = 10;

export interface Events {
  events: BmcEvent[] | null;
  /** Why there are none. */
  events_unread?: string;
}

/** One machine in depth. With its events, it is what `--json` prints. */
interface Detail extends Machine {
  hardware: Hardware;
  last_error: string | null;
  history: string[];
}

export async function readDetail({ nodes }: IronicClient, reader: FleetReader, node: Node): Promise<Detail> {
  const [[machine], inventory, history = []] = await Promise.all([
    reader.machines([node]),
    node.inspection_finished_at ? nodes.inventory(node.uuid) : undefined,
    orHidden(nodes.history(node.uuid)),
  ]);
  const lastError = lastErrorOf(node, history);
  return {
    ...machine!,
    hardware: storedHardware(node, inventory),
    last_error: lastError ? redact(lastError) : null,
    history: historyLines(history, lastError).map((line) => redact(line.trim())),
  };
}

const unread = (events_unread: string): Events => ({ events: null, events_unread });

/** `password` is the BMC's, which Ironic does not show. */
export async function eventsOf({ driver, driver_info }: Node, password: string | undefined): Promise<Events> {
  if (!password) return unread("Set IRONIC_BMC_PASSWORD to read them from a Redfish BMC");
  const settings = redfishSettings(driver, { ...driver_info, redfish_password: password });
  if (typeof settings === "string") return unread(settings);
  const ca = settings.caFile ? await readFile(settings.caFile, "utf8").catch(() => null) : settings.ca;
  if (ca === null) return unread(`${settings.caFile} is not on this machine to verify the BMC with`);
  try {
    return { events: await readEvents({ ...settings, ca }, EVENTS) };
  } catch (error) {
    if (!(error instanceof RedfishError)) throw error;
    return unread(error.message);
  }
}

export function detailLines(detail: Detail & Events, now: number): string[] {
  const { uuid, resource_class, rack, unit, image, hardware, last_error, history, events, events_unread } = detail;
  const facts = Object.entries({ UUID: uuid, class: resource_class, rack, unit, image });
  const parts = listParts(hardware);
  const logged = events?.map(({ created, severity, message }) =>
    [created, severity, message].filter(Boolean).join("  "),
  );
  return [
    ...machineTable({ machines: [detail] }, now),
    ...section(
      "Record",
      facts.flatMap(([name, value]) => (value === null ? [] : `${name} ${value}`)),
    ),
    ...section(
      "Hardware, as last read",
      parts.length > 0 || hardware.model ? [describeMachine(hardware), ...parts] : [],
    ),
    ...section("Last error", last_error ? [last_error] : []),
    ...section("History", history),
    ...section("The BMC's newest events", logged?.length ? logged : [`${events_unread ?? "It lists none"}.`]),
    ...section("Attention", attentionLines(detail)),
  ];
}
