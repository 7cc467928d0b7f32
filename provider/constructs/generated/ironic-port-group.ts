// Generated from the provider's schema by `npm run bindings`. Do not edit.

import { Construct } from 'constructs';
import * as cdktf from 'cdktf';

export interface IronicPortGroupConfig extends cdktf.TerraformMetaArguments {
  /**
  * UUID of the node that it belongs to.
  */
  readonly nodeUuid: string;
  /**
  * Unique name of the port group.
  */
  readonly name: string;
  /**
  * MAC address of the bond, in any usual spelling.
  */
  readonly address?: string;
  /**
  * Bonding mode, such as `802.3ad`.
  */
  readonly mode?: string;
  /**
  * Whether the members also work alone, as booting from them needs.
  */
  readonly standalonePortsSupported?: boolean | cdktf.IResolvable;
  /**
  * All of the bonding options, such as `{ miimon = "100" }`.
  */
  readonly properties?: { [key: string]: string };
  /**
  * Free-form data. Keys that are not named here are left alone.
  */
  readonly extra?: { [key: string]: string };
  /**
  * timeouts block
  */
  readonly timeouts?: IronicPortGroupTimeouts;
}
export interface IronicPortGroupTimeouts {
  /**
  * For creation.
  */
  readonly create?: string;
  /**
  * For a change.
  */
  readonly update?: string;
  /**
  * For destruction.
  */
  readonly delete?: string;
}

export function ironicPortGroupTimeoutsToTerraform(struct?: IronicPortGroupTimeoutsOutputReference | IronicPortGroupTimeouts): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    create: cdktf.stringToTerraform(struct!.create),
    update: cdktf.stringToTerraform(struct!.update),
    delete: cdktf.stringToTerraform(struct!.delete),
  }
}

export function ironicPortGroupTimeoutsToHclTerraform(struct?: IronicPortGroupTimeoutsOutputReference | IronicPortGroupTimeouts): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    create: {
      value: cdktf.stringToHclTerraform(struct!.create),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    update: {
      value: cdktf.stringToHclTerraform(struct!.update),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    delete: {
      value: cdktf.stringToHclTerraform(struct!.delete),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
  };

  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class IronicPortGroupTimeoutsOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false, 0);
  }

  public get internalValue(): IronicPortGroupTimeouts | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._create !== undefined) {
      hasAnyValues = true;
      internalValueResult.create = this._create;
    }
    if (this._update !== undefined) {
      hasAnyValues = true;
      internalValueResult.update = this._update;
    }
    if (this._delete !== undefined) {
      hasAnyValues = true;
      internalValueResult.delete = this._delete;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicPortGroupTimeouts | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this._create = undefined;
      this._update = undefined;
      this._delete = undefined;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this._create = value.create;
      this._update = value.update;
      this._delete = value.delete;
    }
  }

  private _create?: string;
  public get create() {
    return this.getStringAttribute('create');
  }
  public set create(value: string) {
    this._create = value;
  }
  public resetCreate() {
    this._create = undefined;
  }
  public get createInput() {
    return this._create;
  }

  private _update?: string;
  public get update() {
    return this.getStringAttribute('update');
  }
  public set update(value: string) {
    this._update = value;
  }
  public resetUpdate() {
    this._update = undefined;
  }
  public get updateInput() {
    return this._update;
  }

  private _delete?: string;
  public get delete() {
    return this.getStringAttribute('delete');
  }
  public set delete(value: string) {
    this._delete = value;
  }
  public resetDelete() {
    this._delete = undefined;
  }
  public get deleteInput() {
    return this._delete;
  }
}

/**
* Represents a `ironic_port_group`
*/
export class IronicPortGroup extends cdktf.TerraformResource {

  public static readonly tfResourceType = "ironic_port_group";

  /**
  * Generates CDKTF code for importing a IronicPortGroup resource upon running "cdktf plan <stack-name>"
  * @param scope The scope in which to define this construct
  * @param importToId The construct id used in the generated config for the IronicPortGroup to import
  * @param importFromId The id of the existing IronicPortGroup that should be imported.
  * @param provider? Optional instance of the provider where the IronicPortGroup to import is found
  */
  public static generateConfigForImport(scope: Construct, importToId: string, importFromId: string, provider?: cdktf.TerraformProvider) {
        return new cdktf.ImportableResource(scope, importToId, { terraformResourceType: "ironic_port_group", importId: importFromId, provider });
      }

  /**
  * Create a new `ironic_port_group` Resource
  *
  * @param scope The scope in which to define this construct
  * @param id The scoped construct ID. Must be unique amongst siblings in the same scope
  * @param options IronicPortGroupConfig
  */
  public constructor(scope: Construct, id: string, config: IronicPortGroupConfig) {
    super(scope, id, {
      terraformResourceType: 'ironic_port_group',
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
    this._nodeUuid = config.nodeUuid;
    this._name = config.name;
    this._address = config.address;
    this._mode = config.mode;
    this._standalonePortsSupported = config.standalonePortsSupported;
    this._properties = config.properties;
    this._extra = config.extra;
    this._timeouts.internalValue = config.timeouts;
  }

  public get id() {
    return this.getStringAttribute('id');
  }

  private _nodeUuid?: string;
  public get nodeUuid() {
    return this.getStringAttribute('node_uuid');
  }
  public set nodeUuid(value: string) {
    this._nodeUuid = value;
  }
  public get nodeUuidInput() {
    return this._nodeUuid;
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

  private _address?: string;
  public get address() {
    return this.getStringAttribute('address');
  }
  public set address(value: string) {
    this._address = value;
  }
  public resetAddress() {
    this._address = undefined;
  }
  public get addressInput() {
    return this._address;
  }

  private _mode?: string;
  public get mode() {
    return this.getStringAttribute('mode');
  }
  public set mode(value: string) {
    this._mode = value;
  }
  public resetMode() {
    this._mode = undefined;
  }
  public get modeInput() {
    return this._mode;
  }

  private _standalonePortsSupported?: boolean | cdktf.IResolvable;
  public get standalonePortsSupported() {
    return this.getBooleanAttribute('standalone_ports_supported');
  }
  public set standalonePortsSupported(value: boolean | cdktf.IResolvable) {
    this._standalonePortsSupported = value;
  }
  public resetStandalonePortsSupported() {
    this._standalonePortsSupported = undefined;
  }
  public get standalonePortsSupportedInput() {
    return this._standalonePortsSupported;
  }

  private _properties?: { [key: string]: string };
  public get properties() {
    return this.getStringMapAttribute('properties');
  }
  public set properties(value: { [key: string]: string }) {
    this._properties = value;
  }
  public resetProperties() {
    this._properties = undefined;
  }
  public get propertiesInput() {
    return this._properties;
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

  private _timeouts = new IronicPortGroupTimeoutsOutputReference(this, "timeouts");
  public get timeouts() {
    return this._timeouts;
  }
  public putTimeouts(value: IronicPortGroupTimeouts) {
    this._timeouts.internalValue = value;
  }
  public resetTimeouts() {
    this._timeouts.internalValue = undefined;
  }
  public get timeoutsInput() {
    return this._timeouts.internalValue;
  }

  protected override synthesizeAttributes(): { [name: string]: any } {
    return {
      node_uuid: cdktf.stringToTerraform(this._nodeUuid),
      name: cdktf.stringToTerraform(this._name),
      address: cdktf.stringToTerraform(this._address),
      mode: cdktf.stringToTerraform(this._mode),
      standalone_ports_supported: cdktf.booleanToTerraform(this._standalonePortsSupported),
      properties: cdktf.hashMapper(cdktf.stringToTerraform)(this._properties),
      extra: cdktf.hashMapper(cdktf.stringToTerraform)(this._extra),
      timeouts: ironicPortGroupTimeoutsToTerraform(this._timeouts.internalValue),
    };
  }

  protected override synthesizeHclAttributes(): { [name: string]: any } {
    const attrs = {
      node_uuid: {
        value: cdktf.stringToHclTerraform(this._nodeUuid),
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
      address: {
        value: cdktf.stringToHclTerraform(this._address),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      mode: {
        value: cdktf.stringToHclTerraform(this._mode),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      standalone_ports_supported: {
        value: cdktf.booleanToHclTerraform(this._standalonePortsSupported),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      properties: {
        value: cdktf.hashMapperHcl(cdktf.stringToHclTerraform)(this._properties),
        isBlock: false,
        type: "map",
        storageClassType: "stringMap",
      },
      extra: {
        value: cdktf.hashMapperHcl(cdktf.stringToHclTerraform)(this._extra),
        isBlock: false,
        type: "map",
        storageClassType: "stringMap",
      },
      timeouts: {
        value: ironicPortGroupTimeoutsToHclTerraform(this._timeouts.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "IronicPortGroupTimeoutsList",
      },
    };

    return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined ))
  }
}
