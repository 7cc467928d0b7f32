import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import imports, { createNodeResolver } from "eslint-plugin-import-x";
import tseslint from "typescript-eslint";
import layers from "./scripts/lint/layers.mjs";

const forbid = (files, ...patterns) => ({ files, rules: { "no-restricted-imports": ["error", { patterns }] } });

const cdk = {
  regex: "^(cdktf|cdktn|constructs)$|/constructs(/|$)",
  message: "The plugin executable and the library do not load CDKTF.",
};
const provider = { regex: "(^|/)provider/|^@grpc/", message: "The library knows nothing of Terraform." };
const noIo = {
  regex: "^node:(?!crypto$|util$|zlib$)|^undici$|/clock$",
  message: "This code is pure: no I/O and no clock.",
};

export default defineConfig(
  globalIgnores(["dist/", ".cache/", "**/generated/", "**/cdktf.out/"]),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ["{lab,lib,provider,scripts,server}/**/*.ts"],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      complexity: ["error", 20],
      "@typescript-eslint/explicit-module-boundary-types": "off",
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    files: ["{lab,lib,provider,server}/**/*.ts"],
    plugins: { layers, imports },
    settings: {
      "import-x/extensions": [".ts"],
      "import-x/parsers": { "@typescript-eslint/parser": [".ts"] },
      "import-x/resolver-next": [createNodeResolver({ extensions: [".ts"] })],
    },
    rules: { "layers/through-index": "error", "imports/no-cycle": ["error", { ignoreExternal: true }] },
  },
  { rules: { "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true, argsIgnorePattern: "^_" }] } },

  {
    files: ["{lib,provider}/**/*.ts"],
    ignores: ["lib/ironic/{api,backend}/**", "lib/ironic/engine/provisioner.ts"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "CallExpression[callee.property.name=/^(transition|setProvisionState|setPowerState|setRaid)$/]",
          message: "Only the provisioner writes to a machine. Make this an action of the planner.",
        },
      ],
    },
  },

  // Imports run one way: resources -> plugin, and resources -> lib/ironic -> lib/redfish, lib/raid, lib/bios, lib/network.
  forbid(["{lab,server}/**"], cdk, {
    regex: "(^|/)(provider|scripts|test)/",
    message: "What up runs stands on its own.",
  }),
  forbid(["lib/**"], cdk, provider),
  forbid(["lib/raid/**", "lib/bios/**", "lib/network/**"], cdk, provider, {
    regex: "(^|/)ironic(/|$)|^node:|^undici$",
    message: "RAID, BIOS and network code is pure: no client and no I/O.",
  }),
  forbid(["lib/redfish/**"], cdk, provider, {
    regex: "(^|/)ironic(/|$)",
    message: "The reader of BMCs stands below Ironic's client.",
  }),
  forbid(["lib/ironic/model/**"], cdk, provider, noIo, {
    regex: "/(api|backend|cloud|planner|engine)$",
    message: "The model is the lowest layer.",
  }),
  forbid(["lib/ironic/planner/**"], cdk, provider, noIo, {
    regex: "/(api|backend|cloud|engine)$",
    message: "The planner is pure: it knows the model, and no client.",
  }),
  forbid(["lib/ironic/backend/**"], cdk, provider, {
    regex: "/engine$",
    message: "A back end stands below the engine.",
  }),
  forbid(["lib/ironic/api/**"], cdk, provider, {
    regex: "/(backend|planner|engine)$",
    message: "The client knows no workflow.",
  }),
  forbid(["lib/inventory/**"], cdk, provider, {
    regex: "/(api|cloud|engine)$",
    message: "The readers of inventories talk to no server.",
  }),
  { ...forbid(["provider/**"], cdk), ignores: ["provider/constructs/**"] },
  forbid(["provider/plugin/**"], cdk, {
    regex: "(^|/)(lib(?!/(json|problem)$)|resources|datasources|functions|actions|cli|common)(/|$)",
    message: "The plugin shim knows nothing of Ironic.",
  }),
);
