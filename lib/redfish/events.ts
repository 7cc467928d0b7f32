import type * as z from "zod";
import { type Access, type ReadOptions, type RedfishClient, withClient } from "./client";
import { findHost, lastSegment, systemsOf } from "./read";
import * as resources from "./resources";

export interface BmcEvent {
  created: string | null;
  severity: string | null;
  message: string;
}

/** What Dell, HPE, Lenovo, NVIDIA and Supermicro call the log of hardware faults. The others hold logins and dumps. */
const HARDWARE_LOG = /^(SEL|IML|PlatformLog|EventLog|Log1)$/i;

/** Some BMCs list the newest entry first and some last, so a log is read to its end, or to this page. */
const MOST_PAGES = 40;

/** The newest entries of a machine's hardware logs, oldest first. */
export function readEvents(access: Access, count: number, options: ReadOptions = {}): Promise<BmcEvent[]> {
  return withClient(access, options, async (client) => {
    const { system } = await findHost(client, await systemsOf(client), access.system);
    let logs = await logsAt(client, system.LogServices);
    const [manager] = system.Links.ManagedBy;
    if (logs.length === 0 && manager)
      logs = await logsAt(client, (await client.get(manager, resources.manager)).LogServices);
    const events = (await Promise.all(logs.map((log) => eventsIn(client, log)))).flat();
    const timeOf = ({ created }: BmcEvent) => Date.parse(created ?? "") || 0;
    return events.sort((a, b) => timeOf(a) - timeOf(b)).slice(-count);
  });
}

async function logsAt(client: RedfishClient, services: string | null): Promise<string[]> {
  const paths = services ? await resources.membersOf(client, services) : [];
  return paths.filter((path) => HARDWARE_LOG.test(lastSegment(path)));
}

async function eventsIn(client: RedfishClient, log: string): Promise<BmcEvent[]> {
  const events: BmcEvent[] = [];
  let next: string | null | undefined = (await client.get(log, resources.logService)).Entries;
  for (let pages = 0; next && pages < MOST_PAGES; pages++) {
    const page: z.output<typeof resources.logPage> = await client.get(next, resources.logPage);
    for (const { Created, Severity, Message } of page.Members) {
      if (Message) events.push({ created: Created, severity: Severity, message: Message });
    }
    next = page["Members@odata.nextLink"];
  }
  return events;
}
