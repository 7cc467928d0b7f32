import { Cache } from "../../lib/cache";

/** A cache whose reads end only when they are told to. */
function slowReads() {
  const clock = { time: 0, now: () => clock.time };
  const cache = new Cache(clock);
  const reads = [];
  const read = (_signal, callers) => new Promise((resolve, reject) => reads.push({ callers, resolve, reject }));
  const get = (maxAge?, key = "list") => cache.get(key, read, { maxAge });
  const settle = () => new Promise((resolve) => setImmediate(resolve));
  return { clock, reads, get, settle };
}

test("a read serves whoever can do with its age, and no other key", async () => {
  const { clock, reads, get, settle } = slowReads();
  const first = get();
  await settle();
  reads[0].resolve("old");
  await first;
  clock.time = 1000;
  expect(await Promise.all([get(), get(1001)])).toEqual(["old", "old"]);
  void get(1000);
  void get(undefined, "another");
  await settle();
  expect(reads).toHaveLength(3);
});

test("a live read never takes one that had begun, and those who wait for it go together afterwards", async () => {
  const { reads, get, settle } = slowReads();
  const first = get(0);
  await settle();
  const later = [get(0), get(0), get(0)];
  await settle();
  expect(reads).toHaveLength(1);
  reads[0].resolve("before the write");
  await settle();
  reads[1].resolve("after the write");
  expect(await Promise.all([first, ...later])).toEqual(["before the write", ...Array(3).fill("after the write")]);
  expect(reads.map(({ callers }) => callers)).toEqual([1, 3]);
});

test("a failure is not kept", async () => {
  const { reads, get, settle } = slowReads();
  const first = get();
  await settle();
  reads[0].reject(new Error("down"));
  await expect(first).rejects.toThrow("down");
  const second = get();
  await settle();
  reads[1].resolve("up");
  expect(await second).toBe("up");
});
