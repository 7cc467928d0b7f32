import { ensureIronic, ensureNewestIronic } from "../../lab/host";
import { ensureCli } from "./cli";

/** What every acceptance test needs. The first time, getting it takes the internet. */
export function ensureTools() {
  ensureIronic();
  const clis = {
    tofu: ensureCli("tofu"),
    terraform: ensureCli("terraform"),
    "recent terraform": ensureCli("terraform", "1.14"),
  };
  return { clis, newestPython: ensureNewestIronic() };
}
