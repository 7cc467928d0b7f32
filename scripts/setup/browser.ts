import { chromium } from "playwright-core";
import { ensurePrograms, onPath } from "../../server/host";

/** Debian's Chromium, which can reach loopback and nothing else. */
export function launchBrowser() {
  ensurePrograms({ chromium: "chromium" });
  const args = ["--disable-quic", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  return chromium.launch({ executablePath: onPath("chromium"), args });
}
