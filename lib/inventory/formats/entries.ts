import type { InputFile } from "../../input-file";
import { show } from "../../problem";
import type { HostEntry, Report } from "../hosts";
import { isInstallConfig, readInstallConfig } from "./install-config";
import { isManifest, readManifests } from "./metal3";
import { readRackSheet } from "./rack-sheet";
import { type Field, readYaml } from "./yaml";

export const INVENTORY_LIMIT = { mebibytes: 8, advice: "Split it into several files." };

const looksLikeYaml = ({ file, text }: InputFile) =>
  /\.(ya?ml|json)$/i.test(file) || /(^|\{)[ \t]*["']?(apiVersion|kind|platform)["']? *:/m.test(text);

/** The hosts in these files, whichever kind each is. The report gets every fault. */
export function readEntries(inventories: readonly InputFile[], report: Report): HostEntry[] {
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
  hosts.push(...readManifests(manifests, report));

  for (const { place, places, bmc, ...host } of hosts) {
    if (!JSON.stringify([host, bmc.address, bmc.username]).includes("\ufffd")) continue;
    report.fault(place, `The host ${show(host.name)} has characters that are not UTF-8. Save the file as UTF-8.`);
  }
  if (hosts.length === 0 && !report.failed) {
    for (const { file } of inventories) report.fault({ file }, "There is no host with a BMC address in it.");
  }
  return hosts;
}
