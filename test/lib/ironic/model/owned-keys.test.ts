import { LosslessNumber } from "lossless-json";
import { checksumInfo } from "../../../../lib/ironic/model/deployment/image";
import { mapOps, observedKeys } from "../../../../lib/ironic/model/wire/owned-keys";
import { matches } from "../../../../lib/json";
import { parseMac } from "../../../../lib/mac";

test.each([
  ["4", 4],
  [null, ""],
  [true, "True"],
  [{ a: null }, {}],
  [{ password: "x" }, { password: "******" }],
  [new LosslessNumber("0.33333333333333333333333333"), 1 / 3],
])("%j matches %j", (wanted, actual) => expect(matches(wanted, actual)).toBe(true));

test.each([
  ["a", "A"],
  [0, ""],
  [false, null],
  [[1], [1, 2]],
  [{ constructor: "x" }, {}],
  [new LosslessNumber("12345678901234567890"), new LosslessNumber("12345678901234567891")],
])("%j differs from %j", (wanted, actual) => expect(matches(wanted, actual)).toBe(false));

describe("a masked key", () => {
  const change = { actual: { any_password: "******" }, wanted: { any_password: "new" } };
  const write = [{ op: "add", path: "/driver_info/any_password", value: "new" }];

  test("is written when it is new or has changed, and once only", () => {
    expect(mapOps("driver_info", change)).toEqual(write);
    expect(mapOps("driver_info", { ...change, previous: { any_password: "old" } })).toEqual(write);
    expect(mapOps("driver_info", { ...change, previous: change.wanted })).toEqual([]);
    expect(mapOps("driver_info", { ...change, written: new Set([write[0].path]) })).toEqual([]);
  });

  test("is never written as its mask, even inside a whole map", () => {
    expect(mapOps("driver_info", { actual: {}, wanted: change.actual })).toEqual([]);
    expect(() => mapOps("driver_info", { ...change, wanted: { "a.b": 1 } })).toThrow(/hidden value of any_password/);
  });

  test("shows no drift, also when policy hides the whole map", () => {
    expect(observedKeys(change.wanted, change.actual)).toEqual(change.wanted);
    expect(observedKeys(change.wanted, { content: "** Redacted - requires permission **" })).toEqual(change.wanted);
  });
});

test("a key that cannot stand in a patch path travels in the whole map, beside other people's keys", () => {
  const ops = mapOps("extra", { actual: { theirs: 1, old: 2 }, wanted: { "../name": "x" }, previous: { old: 2 } });
  expect(ops).toEqual([{ op: "add", path: "/extra", value: { theirs: 1, "../name": "x" } }]);
});

test.each(["52:54:00:AB:CD:EF", "52-54-00-ab-cd-ef", "5254.00ab.cdef", " 525400ABCDEF "])(
  "%j is a MAC address",
  (text) => expect(parseMac(text)).toBe("52:54:00:ab:cd:ef"),
);

test("a checksum's length tells its algorithm, and anything else is refused", () => {
  const digest = "ab".repeat(32);
  expect(checksumInfo(`SHA256:${digest.toUpperCase()}\n`)).toEqual({
    image_checksum: digest,
    image_os_hash_algo: "sha256",
    image_os_hash_value: digest,
  });
  for (const text of ["abc", `md5:${digest}`]) expect(() => checksumInfo(text)).toThrow(/MD5, SHA-256 or SHA-512/);
});
