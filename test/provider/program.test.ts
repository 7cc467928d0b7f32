import { serve } from "../../provider/plugin/server";

jest.mock("../../provider/plugin/launch", () => ({ launchedByCli: () => true }));
jest.mock("../../provider/plugin/server", () => ({ serve: jest.fn(async () => {}) }));
jest.mock("../../provider/cli", () => {
  throw new Error("The command line was loaded.");
});

test("started by a CLI, the program serves the provider without loading its command line", async () => {
  const exit = jest.spyOn(process, "exit").mockImplementation(() => undefined);
  globalThis.PREPARED_REPLIES = "{}";
  await import("../../provider/main");
  await new Promise(setImmediate);
  expect([serve.mock.calls.length, exit.mock.calls]).toEqual([1, []]);
});
