import * as z from "zod";
import { expecting, fields, fromJsonText, parseInput } from "../../../lib/input";
import type { DeployStep } from "../../../lib/ironic/model";
import { nestsDeeper, VALUE_NESTING } from "../../../lib/json";
import { jsonObject } from "../../common";

const EXAMPLE = '[{"interface":"deploy","step":"install_coreos","priority":80,"args":{}}]';

const stepsSchema = z.array(
  fields({
    interface: z.string(expecting('an interface, such as "deploy"')),
    step: z.string(expecting("the name of a step")),
    priority: z.coerce.number(expecting("a whole number from 0")).int().min(0),
    args: jsonObject
      .refine((args) => !nestsDeeper(args, VALUE_NESTING), `Nest at most ${VALUE_NESTING} levels deep.`)
      .default({}),
  }),
  `Write a list, such as ${EXAMPLE}.`,
);

export function parseDeploySteps(text: string | null): DeployStep[] {
  return parseInput(stepsSchema, fromJsonText(text, EXAMPLE) ?? []);
}
