import { setImmediate as settle } from "node:timers/promises";
import { Mutex } from "../../lib/mutex";

test("a caller that aborts leaves at once, and the others still go one at a time and in order", async () => {
  const turns = new Mutex();
  const impatient = new AbortController();
  const gone = [];
  const releaseFirst = await turns.take();
  const left = turns.take(impatient.signal);
  const [third, fourth] = ["third", "fourth"].map((name) => turns.take().finally(() => gone.push(name)));

  impatient.abort(new Error("cancelled"));
  await expect(left).rejects.toThrow("cancelled");
  await settle();
  expect(gone).toEqual([]);

  releaseFirst();
  await settle();
  expect(gone).toEqual(["third"]);
  (await third)();
  await fourth;
  expect(gone).toEqual(["third", "fourth"]);
});

test("a turn lasts until it is released, even if its holder aborts", async () => {
  const turns = new Mutex();
  const holder = new AbortController();
  const release = await turns.take(holder.signal);
  const next = jest.fn();
  void turns.take().then(next);
  holder.abort();
  await settle();
  expect(next).not.toHaveBeenCalled();
  release();
  await settle();
  expect(next).toHaveBeenCalled();
  await expect(turns.take(holder.signal)).rejects.toThrow("aborted");
});
