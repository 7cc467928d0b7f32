import { setImmediate as settle } from "node:timers/promises";
import { Mutex } from "../../lib/mutex";

test("a caller that aborts leaves at once, and the others still go one at a time and in order", async () => {
  const mutex = new Mutex();
  const impatient = new AbortController();
  const gone = [];
  const releaseFirst = await mutex.lock();
  const left = mutex.lock(impatient.signal);
  const [third, fourth] = ["third", "fourth"].map((name) => mutex.lock().finally(() => gone.push(name)));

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

test("a lock is held until it is released, even if its holder aborts", async () => {
  const mutex = new Mutex();
  const holder = new AbortController();
  const release = await mutex.lock(holder.signal);
  const next = jest.fn();
  void mutex.lock().then(next);
  holder.abort();
  await settle();
  expect(next).not.toHaveBeenCalled();
  release();
  await settle();
  expect(next).toHaveBeenCalled();
  await expect(mutex.lock(holder.signal)).rejects.toThrow("aborted");
});
