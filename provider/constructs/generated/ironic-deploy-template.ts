// Generated from the provider's schema by `npm run bindings`. Do not edit.

import { Construct } from 'constructs';
import * as cdktf from 'cdktf';

export interface IronicDeployTemplateConfig extends cdktf.TerraformMetaArguments {
  /**
  * The trait that selects the template, such as `CUSTOM_HYPERTHREADING_ON`.
  */
  readonly name: string;
  /**
  * Free-form data. Keys that are not named here are left alone.
  */
  readonly extra?: { [key: string]: string };
  /**
  * step block
  */
  readonly step: IronicDeployTemplateStep[] | cdktf.IResolvable;
}
export interface IronicDeployTemplateStep {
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
  /**
  * Higher runs first, and the image is written at 80. With 0, the step is switched off.
  */
  readonly priority: number;
}

export function ironicDeployTemplateStepToTerraform(struct?: IronicDeployTemplateStep | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    interface: cdktf.stringToTerraform(struct!.interface),
    step: cdktf.stringToTerraform(struct!.step),
    args: cdktf.stringToTerraform(struct!.args),
    priority: cdktf.numberToTerraform(struct!.priority),
  }
}

export function ironicDeployTemplateStepToHclTerraform(struct?: IronicDeployTemplateStep | cdktf.IResolvable): any {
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
    priority: {
      value: cdktf.numberToHclTerraform(struct!.priority),
      isBlock: false,
      type: "simple",
      storageClassType: "number",
    },
  };

  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class IronicDeployTemplateStepOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): IronicDeployTemplateStep | cdktf.IResolvable | undefined {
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
    if (this._priority !== undefined) {
      hasAnyValues = true;
      internalValueResult.priority = this._priority;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicDeployTemplateStep | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._interface = undefined;
      this._step = undefined;
      this._args = undefined;
      this._priority = undefined;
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
      this._priority = value.priority;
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

  private _priority?: number;
  public get priority() {
    return this.getNumberAttribute('priority');
  }
  public set priority(value: number) {
    this._priority = value;
  }
  public get priorityInput() {
    return this._priority;
  }
}

export class IronicDeployTemplateStepList extends cdktf.ComplexList {
  public internalValue? : IronicDeployTemplateStep[] | cdktf.IResolvable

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
  public get(index: number): IronicDeployTemplateStepOutputReference {
    return new IronicDeployTemplateStepOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}

/**
* Represents a `ironic_deploy_template`
*/
export class IronicDeployTemplate extends cdktf.TerraformResource {

  public static readonly tfResourceType = "ironic_deploy_template";

  /**
  * Generates CDKTF code for importing a IronicDeployTemplate resource upon running "cdktf plan <stack-name>"
  * @param scope The scope in which to define this construct
  * @param importToId The construct id used in the generated config for the IronicDeployTemplate to import
  * @param importFromId The id of the existing IronicDeployTemplate that should be imported.
  * @param provider? Optional instance of the provider where the IronicDeployTemplate to import is found
  */
  public static generateConfigForImport(scope: Construct, importToId: string, importFromId: string, provider?: cdktf.TerraformProvider) {
        return new cdktf.ImportableResource(scope, importToId, { terraformResourceType: "ironic_deploy_template", importId: importFromId, provider });
      }

  /**
  * Create a new `ironic_deploy_template` Resource
  *
  * @param scope The scope in which to define this construct
  * @param id The scoped construct ID. Must be unique amongst siblings in the same scope
  * @param options IronicDeployTemplateConfig
  */
  public constructor(scope: Construct, id: string, config: IronicDeployTemplateConfig) {
    super(scope, id, {
      terraformResourceType: 'ironic_deploy_template',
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

  private _step = new IronicDeployTemplateStepList(this, "step", false);
  public get step() {
    return this._step;
  }
  public putStep(value: IronicDeployTemplateStep[] | cdktf.IResolvable) {
    this._step.internalValue = value;
  }
  public get stepInput() {
    return this._step.internalValue;
  }

  protected override synthesizeAttributes(): { [name: string]: any } {
    return {
      name: cdktf.stringToTerraform(this._name),
      extra: cdktf.hashMapper(cdktf.stringToTerraform)(this._extra),
      step: cdktf.listMapper(ironicDeployTemplateStepToTerraform, true)(this._step.internalValue),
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
      extra: {
        value: cdktf.hashMapperHcl(cdktf.stringToHclTerraform)(this._extra),
        isBlock: false,
        type: "map",
        storageClassType: "stringMap",
      },
      step: {
        value: cdktf.listMapperHcl(ironicDeployTemplateStepToHclTerraform, true)(this._step.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "IronicDeployTemplateStepList",
      },
    };

    return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined ))
  }
}
