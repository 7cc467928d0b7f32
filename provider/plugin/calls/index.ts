import { changeCalls } from "./change";
import { describeCalls } from "./describe";
import { observeCalls } from "./observe";
import { type Calls, recheckConfig, type Session, validateConfig } from "./session";
import { statelessCalls } from "./stateless";

export function createCalls(session: Session): Calls {
  const settings = [{ ...session.provider, name: "provider" }];
  return {
    ...describeCalls(session),
    ...changeCalls(session),
    ...observeCalls(session),
    ...statelessCalls(session),

    validateProviderConfig: ({ config }) =>
      session.answer(settings, "provider", (provider, context) => void validateConfig(provider, config, context)),

    configureProvider: ({ config }) =>
      session.answer(settings, "provider", async (provider, context) => {
        const draft = recheckConfig(provider, config, context).value;
        if (context.diagnostics.failed) return;
        session.connection = await provider.configure(draft, context);
      }),

    stopProvider() {
      session.stop();
      return {};
    },
  };
}

export { type Calls, Session } from "./session";
