// Generated from the provider's schema by `npm run bindings`. Do not edit.

import { Construct } from 'constructs';
import * as cdktf from 'cdktf';

export interface DataIronicBiosConfig extends cdktf.TerraformMetaArguments {
  /**
  * UUID of the node. Set this or `name`.
  */
  readonly uuid?: string;
  /**
  * Name of the node. Set this or `uuid`.
  */
  readonly name?: string;
}
export interface DataIronicBiosAttributes {
}

export function dataIronicBiosAttributesToTerraform(struct?: DataIronicBiosAttributes): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
  }
}

export function dataIronicBiosAttributesToHclTerraform(struct?: DataIronicBiosAttributes): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
  };
  return attrs;
}

export class DataIronicBiosAttributesOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  * @param complexObjectIndex the index of this item in the list
  * @param complexObjectIsFromSet whether the list is wrapping a set (will add tolist() to be able to access an item via an index)
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string, complexObjectIndex: number, complexObjectIsFromSet: boolean) {
    super(terraformResource, terraformAttribute, complexObjectIsFromSet, complexObjectIndex);
  }

  public get internalValue(): DataIronicBiosAttributes | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: DataIronicBiosAttributes | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
    }
  }

  public get name() {
    return this.getStringAttribute('name');
  }

  public get value() {
    return this.getStringAttribute('value');
  }

  public get attributeType() {
    return this.getStringAttribute('attribute_type');
  }

  public get allowableValues() {
    return this.getListAttribute('allowable_values');
  }

  public get lowerBound() {
    return this.getNumberAttribute('lower_bound');
  }

  public get upperBound() {
    return this.getNumberAttribute('upper_bound');
  }

  public get minLength() {
    return this.getNumberAttribute('min_length');
  }

  public get maxLength() {
    return this.getNumberAttribute('max_length');
  }

  public get readOnly() {
    return this.getBooleanAttribute('read_only');
  }

  public get resetRequired() {
    return this.getBooleanAttribute('reset_required');
  }
}

export class DataIronicBiosAttributesList extends cdktf.ComplexList {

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
  public get(index: number): DataIronicBiosAttributesOutputReference {
    return new DataIronicBiosAttributesOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}

/**
* Represents a `ironic_bios`
*/
export class DataIronicBios extends cdktf.TerraformDataSource {

  public static readonly tfResourceType = "ironic_bios";

  /**
  * Generates CDKTF code for importing a DataIronicBios resource upon running "cdktf plan <stack-name>"
  * @param scope The scope in which to define this construct
  * @param importToId The construct id used in the generated config for the DataIronicBios to import
  * @param importFromId The id of the existing DataIronicBios that should be imported.
  * @param provider? Optional instance of the provider where the DataIronicBios to import is found
  */
  public static generateConfigForImport(scope: Construct, importToId: string, importFromId: string, provider?: cdktf.TerraformProvider) {
        return new cdktf.ImportableResource(scope, importToId, { terraformResourceType: "ironic_bios", importId: importFromId, provider });
      }

  /**
  * Create a new `ironic_bios` Data Source
  *
  * @param scope The scope in which to define this construct
  * @param id The scoped construct ID. Must be unique amongst siblings in the same scope
  * @param options DataIronicBiosConfig = {}
  */
  public constructor(scope: Construct, id: string, config: DataIronicBiosConfig = {}) {
    super(scope, id, {
      terraformResourceType: 'ironic_bios',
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
    this._uuid = config.uuid;
    this._name = config.name;
  }

  public get id() {
    return this.getStringAttribute('id');
  }

  private _uuid?: string;
  public get uuid() {
    return this.getStringAttribute('uuid');
  }
  public set uuid(value: string) {
    this._uuid = value;
  }
  public resetUuid() {
    this._uuid = undefined;
  }
  public get uuidInput() {
    return this._uuid;
  }

  private _name?: string;
  public get name() {
    return this.getStringAttribute('name');
  }
  public set name(value: string) {
    this._name = value;
  }
  public resetName() {
    this._name = undefined;
  }
  public get nameInput() {
    return this._name;
  }

  private _settings = new cdktf.StringMap(this, "settings");
  public get settings() {
    return this._settings;
  }

  private _attributes = new DataIronicBiosAttributesList(this, "attributes", false);
  public get attributes() {
    return this._attributes;
  }

  protected override synthesizeAttributes(): { [name: string]: any } {
    return {
      uuid: cdktf.stringToTerraform(this._uuid),
      name: cdktf.stringToTerraform(this._name),
    };
  }

  protected override synthesizeHclAttributes(): { [name: string]: any } {
    const attrs = {
      uuid: {
        value: cdktf.stringToHclTerraform(this._uuid),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      name: {
        value: cdktf.stringToHclTerraform(this._name),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
    };

    return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined ))
  }
}
