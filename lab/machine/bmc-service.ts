import { randomUUID } from "node:crypto";
import { basicAuthorization } from "../../server/http";
import type { Reply, Request } from "../http";
import type { Machine } from "./machine";
import { done, refuse, root } from "./redfish";

// What every BMC does alike, whatever its tree looks like: logins, power and the boot device.

export const sessions = `${root}/SessionService/Sessions`;
export const resetTypes = ["On", "ForceOff", "GracefulShutdown", "ForceRestart", "GracefulRestart"];

/** Puts a login before all of `answer` but the service root. `answer` gets "METHOD path" without a last slash. */
export function withLogin(machine: Machine, answer: (key: string, request: Request) => Reply | undefined) {
  // A session keeps the credentials that opened it, and so ends when the password changes.
  const tokens = new Map<unknown, string>();
  const deny = () => {
    machine.refusedLogins += 1;
    return refuse(401, "The user name or password is wrong");
  };

  function logIn({ body }: Request): Reply {
    const { UserName, Password } = body as { UserName: string; Password: string };
    if (UserName !== machine.username || Password !== machine.password) return deny();
    const token = randomUUID();
    tokens.set(token, basicAuthorization(machine));
    return { status: 201, headers: { "x-auth-token": token, location: `${sessions}/current` }, body: {} };
  }

  return (request: Request): Reply => {
    const key = `${request.method} ${decodeURIComponent(request.path).replace(/\/$/, "")}`;
    if (key === `POST ${sessions}`) return logIn(request);
    const token = request.headers["x-auth-token"];
    const isKnown = (tokens.get(token) ?? request.headers.authorization) === basicAuthorization(machine);
    if (key !== `GET ${root}` && !isKnown) return deny();
    if (key === `DELETE ${sessions}/current`) {
      tokens.delete(token);
      return done;
    }
    return answer(key, request) ?? refuse(404, `There is no ${key}`);
  };
}

export function reset(machine: Machine, { body }: Request): Reply {
  const { ResetType } = body as { ResetType: string };
  if (!resetTypes.includes(ResetType)) return refuse(400, `${ResetType} is not a supported reset type`);
  if (ResetType.startsWith("Graceful")) {
    machine.shutdownCount += 1;
    if (machine.faults.ignoresShutdown) return done;
  }
  if (ResetType !== "On") machine.powerOff();
  if (ResetType === "On" || ResetType.endsWith("Restart")) machine.powerOn();
  return done;
}

export function setBoot(machine: Machine, { body }: Request): Reply {
  const { Boot = {} } = body as { Boot?: Record<string, string> };
  machine.boot = {
    enabled: Boot.BootSourceOverrideEnabled ?? machine.boot.enabled,
    target: Boot.BootSourceOverrideTarget ?? machine.boot.target,
    mode: Boot.BootSourceOverrideMode ?? machine.boot.mode,
  };
  return done;
}

export const bootOf = ({ boot }: Machine) => ({
  BootSourceOverrideEnabled: boot.enabled,
  BootSourceOverrideTarget: boot.target,
  BootSourceOverrideMode: boot.mode,
});

/** Undefined for a BMC that does not follow the boot. */
export function bootProgressOf({ faults, power, image, bootedFrom }: Machine): { LastState: string } | undefined {
  if (!faults.bootProgress) return undefined;
  if (power === "Off") return { LastState: "None" };
  const runsSystem = faults.bootProgress === "true" && (image !== undefined || bootedFrom !== "Hdd");
  return { LastState: runsSystem ? "OSRunning" : "SystemHardwareInitializationComplete" };
}

export function setSecureBoot(machine: Machine, { body }: Request): Reply {
  machine.secureBoot = (body as { SecureBootEnable: boolean }).SecureBootEnable;
  return done;
}
