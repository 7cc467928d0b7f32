import { GetProviderSchemaResponse } from "../../../provider/plugin/generated/tfplugin6";
import { prepareReplies } from "../../../provider/plugin/server";
import provider from "../../../provider/provider";

test("the replies that the build prepares describe the whole provider", async () => {
  const prepared = await prepareReplies(provider);
  expect(Object.keys(prepared)).toEqual(["getProviderSchema", "getResourceIdentitySchemas", "getFunctions"]);
  const reply = GetProviderSchemaResponse.decode(Buffer.from(prepared.getProviderSchema, "base64"));
  expect(Object.keys(reply.resourceSchemas)).toEqual(provider.resources.map(({ name }) => name));
});
