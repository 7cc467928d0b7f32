// Generated from the provider's schema by `npm run bindings`. Do not edit.

import { Construct } from 'constructs';
import * as cdktf from 'cdktf';

export interface IronicRunbookConfig extends cdktf.TerraformMetaArguments {
  /**
  * Unique name. Without `traits` it is also the trait that a node needs to use it, such as `CUSTOM_RESET_BIOS`.
  */
  readonly name: string;
  /**
  * A node needs one of these to use the runbook. Needs API 1.112.
  */
  readonly traits?: string[];
  /**
  * Free text. Needs API 1.112.
  */
  readonly description?: string;
  /**
  * Lets every project use it. A public runbook has no owner.
  */
  readonly public?: boolean | cdktf.IResolvable;
  /**
  * Project that owns it. Absent: none, or the project of the credentials.
  */
  readonly owner?: string;
  /**
  * Runs the steps without booting the agent.
  */
  readonly disableRamdisk?: boolean | cdktf.IResolvable;
  /**
  * Free-form data. Keys that are not named here are left alone.
  */
  readonly extra?: { [key: string]: string };
  /**
  * step block
  */
  readonly step: IronicRunbookStep[] | cdktf.IResolvable;
}
export interface IronicRunbookStep {
  /**
  * The driver interface that has the step, such as `bios`.
  */
  readonly interface: string;
  /**
  * Name of the step, such as `apply_configuration`.
  */
  readonly step: string;
  /**
  * The step's arguments as a JSON object: `jsonencode({ ... })`.
  */
  readonly args?: string;
}

export function ironicRunbookStepToTerraform(struct?: IronicRunbookStep | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    interface: cdktf.stringToTerraform(struct!.interface),
    step: cdktf.stringToTerraform(struct!.step),
    args: cdktf.stringToTerraform(struct!.args),
  }
}

export function ironicRunbookStepToHclTerraform(struct?: IronicRunbookStep | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    interface: {
      value: cdktf.stringToHclTerraform(struct!.interface),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    step: {
      value: cdktf.stringToHclTerraform(struct!.step),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    args: {
      value: cdktf.stringToHclTerraform(struct!.args),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
  };

  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class IronicRunbookStepOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  * @param complexObjectIndex the index of this item in the list
  * @param complexObjectIsFromSet whether the list is wrapping a set (will add tolist() to be able to access an item via an index)
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string, complexObjectIndex: number, complexObjectIsFromSet: boolean) {
    super(terraformResource, terraformAttribute, complexObjectIsFromSet, complexObjectIndex);
  }

  public get internalValue(): IronicRunbookStep | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._interface !== undefined) {
      hasAnyValues = true;
      internalValueResult.interface = this._interface;
    }
    if (this._step !== undefined) {
      hasAnyValues = true;
      internalValueResult.step = this._step;
    }
    if (this._args !== undefined) {
      hasAnyValues = true;
      internalValueResult.args = this._args;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicRunbookStep | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._interface = undefined;
      this._step = undefined;
      this._args = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._interface = value.interface;
      this._step = value.step;
      this._args = value.args;
    }
  }

  private _interface?: string;
  public get interface() {
    return this.getStringAttribute('interface');
  }
  public set interface(value: string) {
    this._interface = value;
  }
  public get interfaceInput() {
    return this._interface;
  }

  private _step?: string;
  public get step() {
    return this.getStringAttribute('step');
  }
  public set step(value: string) {
    this._step = value;
  }
  public get stepInput() {
    return this._step;
  }

  private _args?: string;
  public get args() {
    return this.getStringAttribute('args');
  }
  public set args(value: string) {
    this._args = value;
  }
  public resetArgs() {
    this._args = undefined;
  }
  public get argsInput() {
    return this._args;
  }
}

export class IronicRunbookStepList extends cdktf.ComplexList {
  public internalValue? : IronicRunbookStep[] | cdktf.IResolvable

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  * @param wrapsSet whether the list is wrapping a set (will add tolist() to be able to access an item via an index)
  */
  constructor(protected override terraformResource: cdktf.IInterpolatingParent, protected override terraformAttribute: string, protected override wrapsSet: boolean) {
    super(terraformResource, terraformAttribute, wrapsSet)
  }

  /**
  * @param index the index of the item to return
  */
  public get(index: number): IronicRunbookStepOutputReference {
    return new IronicRunbookStepOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}

/**
* Represents a `ironic_runbook`
*/
export class IronicRunbook extends cdktf.TerraformResource {

  public static readonly tfResourceType = "ironic_runbook";

  /**
  * Generates CDKTF code for importing a IronicRunbook resource upon running "cdktf plan <stack-name>"
  * @param scope The scope in which to define this construct
  * @param importToId The construct id used in the generated config for the IronicRunbook to import
  * @param importFromId The id of the existing IronicRunbook that should be imported.
  * @param provider? Optional instance of the provider where the IronicRunbook to import is found
  */
  public static generateConfigForImport(scope: Construct, importToId: string, importFromId: string, provider?: cdktf.TerraformProvider) {
        return new cdktf.ImportableResource(scope, importToId, { terraformResourceType: "ironic_runbook", importId: importFromId, provider });
      }

  /**
  * Create a new `ironic_runbook` Resource
  *
  * @param scope The scope in which to define this construct
  * @param id The scoped construct ID. Must be unique amongst siblings in the same scope
  * @param options IronicRunbookConfig
  */
  public constructor(scope: Construct, id: string, config: IronicRunbookConfig) {
    super(scope, id, {
      terraformResourceType: 'ironic_runbook',
      terraformGeneratorMetadata: {
        providerName: 'ironic'
      },
      provider: config.provider,
      dependsOn: config.dependsOn,
      count: config.count,
      lifecycle: config.lifecycle,
      provisioners: config.provisioners,
      connection: config.connection,
      forEach: config.forEach
    });
    this._name = config.name;
    this._traits = config.traits;
    this._description = config.description;
    this._public = config.public;
    this._owner = config.owner;
    this._disableRamdisk = config.disableRamdisk;
    this._extra = config.extra;
    this._step.internalValue = config.step;
  }

  public get id() {
    return this.getStringAttribute('id');
  }

  private _name?: string;
  public get name() {
    return this.getStringAttribute('name');
  }
  public set name(value: string) {
    this._name = value;
  }
  public get nameInput() {
    return this._name;
  }

  private _traits?: string[];
  public get traits() {
    return cdktf.Fn.tolist(this.getListAttribute('traits'));
  }
  public set traits(value: string[]) {
    this._traits = value;
  }
  public resetTraits() {
    this._traits = undefined;
  }
  public get traitsInput() {
    return this._traits;
  }

  private _description?: string;
  public get description() {
    return this.getStringAttribute('description');
  }
  public set description(value: string) {
    this._description = value;
  }
  public resetDescription() {
    this._description = undefined;
  }
  public get descriptionInput() {
    return this._description;
  }

  private _public?: boolean | cdktf.IResolvable;
  public get public() {
    return this.getBooleanAttribute('public');
  }
  public set public(value: boolean | cdktf.IResolvable) {
    this._public = value;
  }
  public resetPublic() {
    this._public = undefined;
  }
  public get publicInput() {
    return this._public;
  }

  private _owner?: string;
  public get owner() {
    return this.getStringAttribute('owner');
  }
  public set owner(value: string) {
    this._owner = value;
  }
  public resetOwner() {
    this._owner = undefined;
  }
  public get ownerInput() {
    return this._owner;
  }

  private _disableRamdisk?: boolean | cdktf.IResolvable;
  public get disableRamdisk() {
    return this.getBooleanAttribute('disable_ramdisk');
  }
  public set disableRamdisk(value: boolean | cdktf.IResolvable) {
    this._disableRamdisk = value;
  }
  public resetDisableRamdisk() {
    this._disableRamdisk = undefined;
  }
  public get disableRamdiskInput() {
    return this._disableRamdisk;
  }

  private _extra?: { [key: string]: string };
  public get extra() {
    return this.getStringMapAttribute('extra');
  }
  public set extra(value: { [key: string]: string }) {
    this._extra = value;
  }
  public resetExtra() {
    this._extra = undefined;
  }
  public get extraInput() {
    return this._extra;
  }

  private _step = new IronicRunbookStepList(this, "step", false);
  public get step() {
    return this._step;
  }
  public putStep(value: IronicRunbookStep[] | cdktf.IResolvable) {
    this._step.internalValue = value;
  }
  public get stepInput() {
    return this._step.internalValue;
  }

  protected override synthesizeAttributes(): { [name: string]: any } {
    return {
      name: cdktf.stringToTerraform(this._name),
      traits: cdktf.listMapper(cdktf.stringToTerraform, false)(this._traits),
      description: cdktf.stringToTerraform(this._description),
      public: cdktf.booleanToTerraform(this._public),
      owner: cdktf.stringToTerraform(this._owner),
      disable_ramdisk: cdktf.booleanToTerraform(this._disableRamdisk),
      extra: cdktf.hashMapper(cdktf.stringToTerraform)(this._extra),
      step: cdktf.listMapper(ironicRunbookStepToTerraform, true)(this._step.internalValue),
    };
  }

  protected override synthesizeHclAttributes(): { [name: string]: any } {
    const attrs = {
      name: {
        value: cdktf.stringToHclTerraform(this._name),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      traits: {
        value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(this._traits),
        isBlock: false,
        type: "set",
        storageClassType: "stringList",
      },
      description: {
        value: cdktf.stringToHclTerraform(this._description),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      public: {
        value: cdktf.booleanToHclTerraform(this._public),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      owner: {
        value: cdktf.stringToHclTerraform(this._owner),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      disable_ramdisk: {
        value: cdktf.booleanToHclTerraform(this._disableRamdisk),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      extra: {
        value: cdktf.hashMapperHcl(cdktf.stringToHclTerraform)(this._extra),
        isBlock: false,
        type: "map",
        storageClassType: "stringMap",
      },
      step: {
        value: cdktf.listMapperHcl(ironicRunbookStepToHclTerraform, true)(this._step.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "IronicRunbookStepList",
      },
    };

    return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined ))
  }
}
