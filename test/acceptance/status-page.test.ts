import { launchBrowser } from "../../scripts/setup/browser";
import { send } from "../../server/http";
import { cloneFleet } from "../lab/clone";
import { privateLab } from "./support";
import { follow } from "./support/cli";

let browser, lab;
beforeAll(async () => void ([browser, lab] = [await launchBrowser(), await privateLab()]));
afterAll(() => browser?.close());

async function openPage() {
  const serving = follow(["status", "--web", "--url", lab.url]);
  const [url] = await serving.shows(/http:\S+\/(?=\n)/);
  const page = await browser.newPage();
  page.setDefaultTimeout(300_000);
  const seen = { requests: [], problems: [] };
  page.on("request", (request) => seen.requests.push(request.url()));
  page.on("console", (message) => seen.problems.push(message.text()));
  page.on("pageerror", (error) => seen.problems.push(error.message));
  await page.goto(url);
  await page.waitForSelector(".machine");
  const names = (within = "") => page.locator(`${within} .machine:not([hidden]) b`).allTextContents();
  return { serving, url, page, seen, names };
}

const HOSTILE = `<img src=x onerror="document.title='owned'">`;

test("the page draws three nodes in their racks, keeps text as text, filters, and updates by itself", async () => {
  const extras = { "host-0000": { rack: "A1", u: 10 }, top: { rack: "A1", u: "U40" }, odd: { Rack: HOSTILE } };
  for (const [name, extra] of Object.entries(extras)) {
    await lab.api.post("/nodes", { name, extra, driver: "fake-hardware", resource_class: `"><b>${name}` });
  }
  const { serving, url, page, seen, names } = await openPage();
  expect(await page.locator(".rack h2").allTextContents()).toEqual([HOSTILE, "A1"]);
  expect(await names()).toEqual(["odd", "top", "host-0000"]);

  await page.fill("#filter", "a1 TOP");
  expect([await names(), await page.textContent("#shown")]).toEqual([["top"], "1 of 3"]);
  for (const verb of ["manage", "provide"]) await lab.api.provision("top", verb);
  await page.waitForSelector(".machine:has-text('available')");
  expect([await names(), await page.title(), await page.locator("img").count()]).toEqual([["top"], "Fleet", 0]);
  expect([seen.problems, seen.requests.filter((each) => !each.startsWith(url))]).toEqual([[], []]);

  const { origin } = new URL(url);
  const strangers = [
    send(`${origin}/`),
    send(`${origin}/fleet`),
    send(url, { headers: { host: "evil.example" } }),
    send(url, { method: "POST" }),
  ];
  expect((await Promise.all(strangers)).map(({ status }) => status)).toEqual([404, 404, 404, 405]);
  expect(await serving.interrupt()).toBe(0);
  await page.waitForSelector("#trouble:has-text('not up to date')");
});

test("the page draws and filters 2,000 nodes", async () => {
  for (const { uuid } of (await lab.api.get("/nodes")).nodes) {
    await lab.api.put(`/nodes/${uuid}/maintenance`, {});
    await lab.api.delete(`/nodes/${uuid}`);
  }
  await lab.api.post("/nodes", { name: "host-0000", driver: "fake-hardware", extra: { rack: "rack-00", u: "U00" } });
  await cloneFleet(lab, "{}", 2000);
  const { page, seen, names } = await openPage();
  expect([(await names()).length, await page.locator(".rack").count()]).toEqual([2000, 50]);
  await page.fill("#filter", "host-199");
  expect([(await names()).length, await page.locator(".rack:visible").count(), seen.problems]).toEqual([10, 1, []]);
});
