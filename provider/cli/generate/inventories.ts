import { show } from "../../../lib/problem";
import type { InputFile } from "../input-file";
import { fromHosts } from "./from-hosts";
import { literal } from "./hcl";
import type { Host } from "./host";
import { isInstallConfig, readInstallConfig } from "./install-config";
import { isManifest, readManifests } from "./metal3";
import { readRackSheet } from "./rack-sheet";
import type { Report } from "./report";
import type { Generated } from "./resources";
import type { Variables } from "./variables";
import { type Field, readYaml } from "./yaml";

const looksLikeYaml = ({ file, text }: InputFile) =>
  /\.(ya?ml|json)$/i.test(file) || /(^|\{)[ \t]*["']?(apiVersion|kind|platform)["']? *:/m.test(text);

/** The resources for the hosts in these files, whichever kind each is. Throws with every fault that it finds. */
export function fromFiles(
  inventories: readonly InputFile[],
  { adopt }: { adopt: boolean },
  variables: Variables,
  report: Report,
): Generated {
  const hosts = readHosts(inventories, variables, report);
  report.stopOnFaults();
  const adopted = (host: Host) => ({ ...host, running: host.running ?? "of --adopt" });
  const generated = fromHosts(adopt ? hosts.map(adopted) : hosts, variables, report);
  report.stopOnFaults();
  return generated;
}

function readHosts(inventories: readonly InputFile[], variables: Variables, report: Report): Host[] {
  const manifests: Field[] = [];
  const hosts = inventories.flatMap(({ file, text: saved }) => {
    // Text copied from a web page has no-break spaces, which YAML would take for part of a key.
    const text = saved.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
    if (text.includes("\0")) {
      const line = text.slice(0, text.indexOf("\0")).split("\n").length;
      report.fault(
        { file, line },
        "There is a NUL byte, so this is not text. Save a workbook as CSV, and text as UTF-8.",
      );
      return [];
    }
    if (!looksLikeYaml({ file, text })) return readRackSheet(file, text, report);
    return readYaml(file, text, report).flatMap((document) => {
      if (isManifest(document)) manifests.push(document);
      else if (isInstallConfig(document)) return readInstallConfig(document, report);
      else document.fault("has neither the platform of an install-config.yaml nor the kind of a Kubernetes object.");
      return [];
    });
  });
  hosts.push(...readManifests(manifests, variables, report));

  for (const { place, places, ...host } of hosts) {
    if (!literal(host).includes("\ufffd")) continue;
    report.fault(place, `The host ${show(host.name)} has characters that are not UTF-8. Save the file as UTF-8.`);
  }
  if (hosts.length === 0 && !report.failed) {
    for (const { file } of inventories) report.fault({ file }, "There is no host with a BMC address in it.");
  }
  return hosts;
}
