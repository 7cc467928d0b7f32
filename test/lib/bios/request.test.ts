import { fromMetal3, parseBios } from "../../../lib/bios";
import { only, problemsOf } from "../problems";

test.each(["", "null", "[]", "{}", null, undefined, { sriovEnabled: null }])("%p asks for nothing", (input) => {
  expect(fromMetal3(input)).toBeUndefined();
});

test("Metal3's switches and lists of settings become requests", () => {
  const firmware = { virtualizationEnabled: true, simultaneousMultithreadingEnabled: false, sriovEnabled: true };
  expect(fromMetal3(firmware)).toStrictEqual({ virtualization: true, smt: false, sriov: true });
  expect(fromMetal3('[{"name":"Sriov","value":"Enabled"},{"name":"Tag","value":""}]')).toStrictEqual({
    settings: { Sriov: "Enabled", Tag: "" },
  });
});

test.each([
  ['[{"name":"A","value":"1"},{"name":"A","value":"2"}]', /^0: "A" is given two values/],
  ['[{"name":"A"}]', /^0.value: /],
  ['{"sriov":true}', /Unknown key "sriov".*sriovEnabled/],
  ['[{"name":"Password","value":hunter2}]', /^(?!.*hunter).*not valid JSON/],
])("%s is refused", (input, pattern) => {
  expect(problemsOf(() => fromMetal3(input))).toEqual(only(pattern));
});

test.each([
  [{ smt: "yes" }, /^smt: "yes".*true or false/],
  [{ settings: { " ": "x" } }, /no name/],
  [{ settings: { Order: ["a"] } }, /^settings.Order: /],
])("The request %j is refused without a node", (request, pattern) => {
  expect(problemsOf(() => parseBios(request))).toEqual(only(pattern));
});
