import { Mutex } from "../../lib/mutex";

const pause = () => new Promise(setImmediate);

test("callers go in order, past one that aborts while it waits and one that fails", async () => {
  const [mutex, impatient, gone] = [new Mutex(), new AbortController(), []];
  const go = (name, signal?) => mutex.run(() => pause().then(() => gone.push(name)), signal);
  const runs = [go("first"), go("left", impatient.signal), mutex.run(() => Promise.reject(new Error())), go("last")];
  impatient.abort();
  const outcomes = (await Promise.allSettled(runs)).map(({ status }) => status);
  expect([outcomes, gone]).toEqual([
    ["fulfilled", "rejected", "rejected", "fulfilled"],
    ["first", "last"],
  ]);
});

test("work that has begun keeps the lock although its caller aborts", async () => {
  const [mutex, holder, gone] = [new Mutex(), new AbortController(), []];
  async function work() {
    holder.abort();
    await pause();
    gone.push("holder");
  }
  await Promise.all([mutex.run(work, holder.signal), mutex.run(async () => gone.push("next"))]);
  expect(gone).toEqual(["holder", "next"]);
  await expect(mutex.run(work, holder.signal)).rejects.toThrow("aborted");
});
