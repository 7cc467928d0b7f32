import type { InputFile } from "../../input-file";
import { refuseGarbled, type HostEntry, type ListedHost, type Report } from "../hosts";
import { readRackSheet, type SheetOptions } from "../sheet";
import { isBifrost, readBifrost } from "./bifrost";
import type { Field } from "./field";
import { isInstackenv, readInstackenv } from "./instackenv";
import { isInstallConfig, readInstallConfig } from "./install-config";
import { isCreateFile, readCreateFile } from "./ironic-node";
import { kindOf } from "./kubernetes";
import { isManifest, readManifests } from "./metal3";
import {
  UNKNOWN_FORMAT,
  unsupportedContainer,
  unsupportedDocument,
  unsupportedKinds,
  unsupportedText,
} from "./unsupported";
import { readYaml } from "./yaml";

export const INVENTORY_LIMIT = { mebibytes: 16, advice: "Split it into several files." };

/** Its parser takes far more memory than that of a sheet. */
const YAML_MEBIBYTES = 8;

const YAML_KEY = /(^|\{)[ \t]*(- +)?["']?(apiVersion|kind|platform|driver|driver_info|pm_type|pm_addr)["']? *:/m;
/** The start of JSON, or a key that has others under it. */
const YAML_START = /^(\{|\[\s*\{|[\w.-]+: *\n +[\w.-]+:)/;

function looksLikeYaml({ file, text }: InputFile): boolean {
  const start = text.slice(0, 4096).replace(/^(#.*|---|)\n/gm, "");
  return /\.(ya?ml|json)$/i.test(file) || YAML_KEY.test(text) || YAML_START.test(start);
}

/** The hosts in these files, whichever format each has. The report gets every fault. */
export function readEntries(inventories: readonly InputFile[], options: SheetOptions, report: Report): ListedHost[] {
  const manifests: Field[] = [];
  const listing = (entry: HostEntry): ListedHost => {
    refuseGarbled(entry, report);
    return { name: entry.name, namespace: entry.namespace, place: entry.place, entry: () => entry };
  };
  const hosts = inventories.flatMap(({ file, text: saved }) => {
    // Text copied from a web page has no-break spaces, which YAML would take for part of a key.
    const text = saved.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
    if (!isPlainText({ file, text }, report)) return [];
    if (!looksLikeYaml({ file, text })) return readSheet({ file, text }, options, report);
    const documents = documentsOf({ file, text }, report);
    for (const manifest of documents.filter(isManifest)) manifests.push(manifest);
    const others = documents.filter((document) => !isManifest(document));
    return others.flatMap(readDocument).map(listing);
  });
  const all = hosts.concat(readManifests(manifests).map(listing));
  if (all.length === 0 && !report.failed) refuseEmpty(inventories, manifests, report);
  return all;
}

function isPlainText({ file, text }: InputFile, report: Report): boolean {
  const refusal = unsupportedContainer(text);
  if (refusal) report.fault({ file }, refusal);
  else if (text.includes("\0")) {
    const line = text.slice(0, text.indexOf("\0")).split("\n").length;
    report.fault(
      { file, line },
      "There is a NUL byte, so this is not text. Save a workbook as CSV, and text as UTF-8.",
    );
  } else return true;
  return false;
}

function readSheet({ file, text }: InputFile, options: SheetOptions, report: Report): ListedHost[] {
  const refusal = /\S/.test(text) ? unsupportedText(text) : "The file is empty.";
  const hosts = refusal ? undefined : readRackSheet(file, text, options, report);
  if (!hosts) report.fault({ file, line: 1 }, refusal ?? UNKNOWN_FORMAT);
  return hosts ?? [];
}

function documentsOf({ file, text }: InputFile, report: Report): Field[] {
  if (Buffer.byteLength(text) <= YAML_MEBIBYTES * 1024 * 1024) return readYaml(file, text, report);
  report.fault({ file }, `It is over the limit of ${YAML_MEBIBYTES} MiB for YAML and JSON. ${INVENTORY_LIMIT.advice}`);
  return [];
}

function readDocument(document: Field): HostEntry[] {
  // The order matters: TripleO and `baremetal create` both have a list of `nodes`.
  if (isInstackenv(document)) return readInstackenv(document);
  if (isInstallConfig(document)) return readInstallConfig(document);
  if (isCreateFile(document)) return readCreateFile(document);
  if (isBifrost(document)) return readBifrost(document);
  document.report.fault(document.place, unsupportedDocument(document));
  return [];
}

function refuseEmpty(inventories: readonly InputFile[], manifests: Field[], report: Report): void {
  for (const { file } of inventories) {
    const kinds = [...new Set(manifests.filter(({ place }) => place.file === file).map(kindOf))];
    const isOther = kinds.length > 0 && !kinds.some((kind) => /^BareMetalHost|List$/.test(kind));
    report.fault({ file }, isOther ? unsupportedKinds(kinds) : "There is no host with a BMC address in it.");
  }
}
