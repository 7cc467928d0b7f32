// Generated from the provider's schema by `npm run bindings`. Do not edit.

import { Construct } from 'constructs';
import * as cdktf from 'cdktf';

export interface IronicPortConfig extends cdktf.TerraformMetaArguments {
  /**
  * UUID of the node that it belongs to.
  */
  readonly nodeUuid: string;
  /**
  * MAC address, in any usual spelling.
  */
  readonly address: string;
  /**
  * Unique name of the port. Needs API 1.88.
  */
  readonly name?: string;
  /**
  * Whether the node boots from the network through this port. Ironic's default is true.
  */
  readonly pxeEnabled?: boolean | cdktf.IResolvable;
  /**
  * Physical network that the port is cabled to.
  */
  readonly physicalNetwork?: string;
  /**
  * UUID of the port group that it belongs to.
  */
  readonly portGroupUuid?: string;
  /**
  * Whether the port is a smart NIC.
  */
  readonly isSmartNic?: boolean | cdktf.IResolvable;
  /**
  * The switch port: `switch_id`, `port_id` and `switch_info`.
  */
  readonly localLinkConnection?: { [key: string]: string };
  /**
  * Free-form data. Keys that are not named here are left alone.
  */
  readonly extra?: { [key: string]: string };
  /**
  * timeouts block
  */
  readonly timeouts?: IronicPortTimeouts;
}
export interface IronicPortTimeouts {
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

export function ironicPortTimeoutsToTerraform(struct?: IronicPortTimeoutsOutputReference | IronicPortTimeouts): any {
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

export function ironicPortTimeoutsToHclTerraform(struct?: IronicPortTimeoutsOutputReference | IronicPortTimeouts): any {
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

export class IronicPortTimeoutsOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false, 0);
  }

  public get internalValue(): IronicPortTimeouts | undefined {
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

  public set internalValue(value: IronicPortTimeouts | undefined) {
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
* Represents a `ironic_port`
*/
export class IronicPort extends cdktf.TerraformResource {

  public static readonly tfResourceType = "ironic_port";

  /**
  * Generates CDKTF code for importing a IronicPort resource upon running "cdktf plan <stack-name>"
  * @param scope The scope in which to define this construct
  * @param importToId The construct id used in the generated config for the IronicPort to import
  * @param importFromId The id of the existing IronicPort that should be imported.
  * @param provider? Optional instance of the provider where the IronicPort to import is found
  */
  public static generateConfigForImport(scope: Construct, importToId: string, importFromId: string, provider?: cdktf.TerraformProvider) {
        return new cdktf.ImportableResource(scope, importToId, { terraformResourceType: "ironic_port", importId: importFromId, provider });
      }

  /**
  * Create a new `ironic_port` Resource
  *
  * @param scope The scope in which to define this construct
  * @param id The scoped construct ID. Must be unique amongst siblings in the same scope
  * @param options IronicPortConfig
  */
  public constructor(scope: Construct, id: string, config: IronicPortConfig) {
    super(scope, id, {
      terraformResourceType: 'ironic_port',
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
    this._address = config.address;
    this._name = config.name;
    this._pxeEnabled = config.pxeEnabled;
    this._physicalNetwork = config.physicalNetwork;
    this._portGroupUuid = config.portGroupUuid;
    this._isSmartNic = config.isSmartNic;
    this._localLinkConnection = config.localLinkConnection;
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

  private _address?: string;
  public get address() {
    return this.getStringAttribute('address');
  }
  public set address(value: string) {
    this._address = value;
  }
  public get addressInput() {
    return this._address;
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

  private _pxeEnabled?: boolean | cdktf.IResolvable;
  public get pxeEnabled() {
    return this.getBooleanAttribute('pxe_enabled');
  }
  public set pxeEnabled(value: boolean | cdktf.IResolvable) {
    this._pxeEnabled = value;
  }
  public resetPxeEnabled() {
    this._pxeEnabled = undefined;
  }
  public get pxeEnabledInput() {
    return this._pxeEnabled;
  }

  private _physicalNetwork?: string;
  public get physicalNetwork() {
    return this.getStringAttribute('physical_network');
  }
  public set physicalNetwork(value: string) {
    this._physicalNetwork = value;
  }
  public resetPhysicalNetwork() {
    this._physicalNetwork = undefined;
  }
  public get physicalNetworkInput() {
    return this._physicalNetwork;
  }

  private _portGroupUuid?: string;
  public get portGroupUuid() {
    return this.getStringAttribute('port_group_uuid');
  }
  public set portGroupUuid(value: string) {
    this._portGroupUuid = value;
  }
  public resetPortGroupUuid() {
    this._portGroupUuid = undefined;
  }
  public get portGroupUuidInput() {
    return this._portGroupUuid;
  }

  private _isSmartNic?: boolean | cdktf.IResolvable;
  public get isSmartNic() {
    return this.getBooleanAttribute('is_smart_nic');
  }
  public set isSmartNic(value: boolean | cdktf.IResolvable) {
    this._isSmartNic = value;
  }
  public resetIsSmartNic() {
    this._isSmartNic = undefined;
  }
  public get isSmartNicInput() {
    return this._isSmartNic;
  }

  private _localLinkConnection?: { [key: string]: string };
  public get localLinkConnection() {
    return this.getStringMapAttribute('local_link_connection');
  }
  public set localLinkConnection(value: { [key: string]: string }) {
    this._localLinkConnection = value;
  }
  public resetLocalLinkConnection() {
    this._localLinkConnection = undefined;
  }
  public get localLinkConnectionInput() {
    return this._localLinkConnection;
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

  private _timeouts = new IronicPortTimeoutsOutputReference(this, "timeouts");
  public get timeouts() {
    return this._timeouts;
  }
  public putTimeouts(value: IronicPortTimeouts) {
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
      address: cdktf.stringToTerraform(this._address),
      name: cdktf.stringToTerraform(this._name),
      pxe_enabled: cdktf.booleanToTerraform(this._pxeEnabled),
      physical_network: cdktf.stringToTerraform(this._physicalNetwork),
      port_group_uuid: cdktf.stringToTerraform(this._portGroupUuid),
      is_smart_nic: cdktf.booleanToTerraform(this._isSmartNic),
      local_link_connection: cdktf.hashMapper(cdktf.stringToTerraform)(this._localLinkConnection),
      extra: cdktf.hashMapper(cdktf.stringToTerraform)(this._extra),
      timeouts: ironicPortTimeoutsToTerraform(this._timeouts.internalValue),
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
      address: {
        value: cdktf.stringToHclTerraform(this._address),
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
      pxe_enabled: {
        value: cdktf.booleanToHclTerraform(this._pxeEnabled),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      physical_network: {
        value: cdktf.stringToHclTerraform(this._physicalNetwork),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      port_group_uuid: {
        value: cdktf.stringToHclTerraform(this._portGroupUuid),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      is_smart_nic: {
        value: cdktf.booleanToHclTerraform(this._isSmartNic),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      local_link_connection: {
        value: cdktf.hashMapperHcl(cdktf.stringToHclTerraform)(this._localLinkConnection),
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
        value: ironicPortTimeoutsToHclTerraform(this._timeouts.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "IronicPortTimeoutsList",
      },
    };

    return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined ))
  }
}
