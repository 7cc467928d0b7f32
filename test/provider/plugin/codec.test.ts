import { decode, encode, ExtData } from "@msgpack/msgpack";
import { LosslessNumber, parse, stringify } from "lossless-json";
import { exactNumber, parseJson } from "../../../lib/json";
import { decodeObject, decodeValue, encodeObject, encodeValue } from "../../../provider/plugin/codec";
import { block, blocks, optional } from "../../../provider/plugin/schema";
import { dynamic, string } from "../../../provider/plugin/types";
import { unknown } from "../../../provider/plugin/values";
import fc from "fast-check";

const runs = { seed: 6, numRuns: 300 };
const key = fc.stringMatching(/^[a-zé .]{0,4}$/);
const fieldsOf = (value) => fc.dictionary(key, value, { maxKeys: 3, noNullPrototype: true });
const numbers = fc.oneof(
  fc.maxSafeInteger(),
  fc.double({ noNaN: true }).map((n) => (Number.isFinite(n) ? exactNumber(String(n)) : n)),
  fc.bigInt({ min: -(10n ** 40n), max: 10n ** 40n }).map((n) => exactNumber(String(n))),
  fc.bigInt({ min: 1n, max: 10n ** 40n }).map((n) => exactNumber(`0.${n}1`)),
);
const { type: types } = fc.letrec((tie) => ({
  type: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom("string", "number", "bool"),
    fc.tuple(fc.constantFrom("list", "set", "map"), tie("type")),
    fc.tuple(fc.constant("object"), fieldsOf(tie("type"))),
    fc.tuple(fc.constant("tuple"), fc.array(tie("type"), { maxLength: 3 })),
  ),
}));

function valuesOf(type) {
  const [kind, inner] = Array.isArray(type) ? type : [type];
  const known = {
    string: () => fc.string({ unit: "grapheme" }),
    number: () => numbers,
    bool: () => fc.boolean(),
    list: () => fc.array(valuesOf(inner), { maxLength: 3 }),
    set: () => fc.array(valuesOf(inner), { maxLength: 3 }),
    map: () => fieldsOf(valuesOf(inner)),
    tuple: () => fc.tuple(...inner.map(valuesOf)),
    object: () => fc.record(Object.fromEntries(Object.keys(inner).map((k) => [k, valuesOf(inner[k])]))),
  }[kind]();
  return fc.oneof({ arbitrary: known, weight: 5 }, fc.constantFrom(null, unknown));
}
const typed = types.chain((type) => fc.tuple(fc.constant(type), valuesOf(type)));
const wire = (node) => ({ msgpack: encode(node, { useBigInt64: true }) });
const json = (text) => ({ msgpack: new Uint8Array(), json: Buffer.from(text) });
const typeIn = ({ msgpack }) => JSON.parse(Buffer.from(decode(msgpack)[0]).toString());

test("any value of any type, with unknowns at any depth, survives a round trip", () => {
  fc.assert(
    fc.property(typed, ([type, value]) => {
      expect(decodeValue(type, encodeValue(type, value)).value).toEqual(value);
    }),
    runs,
  );
});

test("any value survives as a dynamic one, with its type inferred", () => {
  fc.assert(
    fc.property(typed, ([, value]) => {
      expect(decodeValue("dynamic", encodeValue("dynamic", value)).value).toEqual(value);
    }),
    runs,
  );
});

test("a dynamic value that comes back unchanged keeps the type that Terraform sent", () => {
  fc.assert(
    fc.property(typed, ([type, value]) => {
      const sent = wire([Buffer.from(JSON.stringify(type)), decode(encodeValue(type, value).msgpack)]);
      const { types } = decodeValue("dynamic", sent);
      expect(typeIn(encodeValue("dynamic", value, types))).toEqual(type);
    }),
    runs,
  );
});

test("a changed dynamic value gets the type of an HCL literal", () => {
  const { types } = decodeValue("dynamic", wire([Buffer.from('["map","string"]'), { a: "1" }]));
  expect(typeIn(encodeValue("dynamic", { a: [1, null], left: undefined }, types))).toEqual([
    "object",
    { a: ["tuple", ["number", "dynamic"]] },
  ]);
});

test("numbers in stored JSON keep every digit", () => {
  fc.assert(
    fc.property(
      numbers.filter((n) => n !== Infinity && n !== -Infinity),
      (number) => {
        const stored = json(stringify({ type: ["list", "number"], value: [number] }));
        expect(decodeValue("dynamic", stored).value).toEqual([number]);
      },
    ),
    runs,
  );
});

test.each([
  ["0.1", 0.1, "0.1"],
  [2n ** 40n, 2 ** 40, 2 ** 40],
  [9007199254740993n, new LosslessNumber("9007199254740993"), "9007199254740993"],
  ["0.33333333333333333333", new LosslessNumber("0.33333333333333333333"), "0.33333333333333333333"],
])("the number %s is a plain number only if a double holds it", (sent, seen, returned) => {
  expect(decodeValue("number", wire(sent)).value).toEqual(seen);
  expect(decode(encodeValue("number", seen).msgpack)).toBe(returned);
});

test("JSON is read as the exact parser reads it, wherever a number stands and however it is written", () => {
  const number = fc.stringMatching(/^-?(0|[1-9]\d{0,18})(\.\d{1,18})?([eE][+-]?\d{1,3})?$/, { size: "medium" });
  const place = fc.constantFrom("#", " #", "[#]", '["a",\n#]', '{"__proto__": #}', '"[#"');
  const property = fc.property(number, place, (digits, around) => {
    const text = around.replace("#", digits);
    expect(parseJson(text)).toStrictEqual(parse(text, null, exactNumber));
  });
  fc.assert(property, runs);
});

test("an unknown with hints is unknown, and is written in the short form", () => {
  expect(decodeValue("string", wire(new ExtData(12, encode({ 1: false })))).value).toBe(unknown);
  expect([...encodeValue("string", unknown).msgpack]).toEqual([0xd4, 0, 0]);
});

test("a single block is a list on the wire and an object or null for authors", () => {
  const inner = { x: optional(string(), "") };
  const schema = { one: block(inner, ""), none: block(inner, ""), many: blocks(inner, ""), later: blocks(inner, "") };
  const value = { one: { x: "a" }, none: null, many: [{ x: null }], later: unknown };
  const encoded = encodeObject(schema, value);
  expect(decode(encoded.msgpack)).toMatchObject({ one: [{ x: "a" }], none: [], many: [{ x: null }] });
  expect(decodeObject(schema, encoded).value).toEqual(value);
});

test("a value of the wrong type is refused by place, without being quoted", () => {
  const schema = { part: blocks({ x: optional(string(), "") }, "") };
  expect(() => encodeObject(schema, { part: [{ x: 1234 }] })).toThrow(
    "Expected a string at part[0].x, but found a value of type number.",
  );
});

test("a dynamic attribute inside a block is refused when the schema is declared", () => {
  expect(() => block({ x: optional(dynamic(), "") }, "")).toThrow('"x" is dynamic');
});
