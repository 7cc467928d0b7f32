const REPAIRS: [RegExp, string][] = [
  [/\bironic_ironic_/g, "ironic_"],
  // A dynamic value is taken for a map, so an array would become {"0": ...}. As it is, the provider can judge it.
  [/cdktf\.hashMapper\(cdktf\.anyToTerraform\)/g, "cdktf.anyToTerraform"],
  [/cdktf\.hashMapperHcl\(cdktf\.anyToHclTerraform\)/g, "objectToHcl"],
  [/^import \* as cdktf .*\n(?=[^]*objectToHcl)/m, "$&import { objectToHcl } from '../hcl-output';\n"],
  // The links lead to a registry that does not exist.
  [/^ *\*\n *\* Docs at Terraform Registry: .*\n/gm, ""],
  [/^ *\* Docs at Terraform Registry: .*\n/gm, ""],
  [/ Refer to the \{@link .*/g, ""],
  [/\{@link https:\S+ (\w+)\}/g, "`$1`"],
  [/^ *\/\/ .*\n/gm, ""],
  // For `noImplicitOverride`.
  [/^( *protected) (synthesize(?:Hcl)?Attributes\()/gm, "$1 override $2"],
  [/^( *public) ([gs]et alias\()/gm, "$1 override $2"],
  [/(?<=constructor\(.*)protected (?=terraformResource|terraformAttribute|wrapsSet)/g, "protected override "],
  [/ +$/gm, ""],
  [/\n{3,}/g, "\n\n"],
];

/** Mends one file of the generator's output. */
export function repair(source: string): string {
  return REPAIRS.reduce((text, [fault, fix]) => text.replace(fault, fix), source).trimStart();
}
