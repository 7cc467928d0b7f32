// Generated from the provider's schema by `npm run bindings`. Do not edit.

import { Construct } from 'constructs';
import * as cdktf from 'cdktf';

export interface IronicPortV1Config extends cdktf.TerraformMetaArguments {
  /**
  * UUID of the node that it belongs to.
  */
  readonly nodeUuid?: string;
  /**
  * MAC address, in any usual spelling.
  */
  readonly address?: string;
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
}

/**
* Represents a `ironic_port_v1`
*/
export class IronicPortV1 extends cdktf.TerraformResource {

  public static readonly tfResourceType = "ironic_port_v1";

  /**
  * Generates CDKTF code for importing a IronicPortV1 resource upon running "cdktf plan <stack-name>"
  * @param scope The scope in which to define this construct
  * @param importToId The construct id used in the generated config for the IronicPortV1 to import
  * @param importFromId The id of the existing IronicPortV1 that should be imported.
  * @param provider? Optional instance of the provider where the IronicPortV1 to import is found
  */
  public static generateConfigForImport(scope: Construct, importToId: string, importFromId: string, provider?: cdktf.TerraformProvider) {
        return new cdktf.ImportableResource(scope, importToId, { terraformResourceType: "ironic_port_v1", importId: importFromId, provider });
      }

  /**
  * Create a new `ironic_port_v1` Resource
  *
  * @param scope The scope in which to define this construct
  * @param id The scoped construct ID. Must be unique amongst siblings in the same scope
  * @param options IronicPortV1Config = {}
  */
  public constructor(scope: Construct, id: string, config: IronicPortV1Config = {}) {
    super(scope, id, {
      terraformResourceType: 'ironic_port_v1',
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
    this._pxeEnabled = config.pxeEnabled;
    this._physicalNetwork = config.physicalNetwork;
    this._portGroupUuid = config.portGroupUuid;
    this._isSmartNic = config.isSmartNic;
    this._localLinkConnection = config.localLinkConnection;
    this._extra = config.extra;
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
  public resetNodeUuid() {
    this._nodeUuid = undefined;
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
  public resetAddress() {
    this._address = undefined;
  }
  public get addressInput() {
    return this._address;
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

  protected override synthesizeAttributes(): { [name: string]: any } {
    return {
      node_uuid: cdktf.stringToTerraform(this._nodeUuid),
      address: cdktf.stringToTerraform(this._address),
      pxe_enabled: cdktf.booleanToTerraform(this._pxeEnabled),
      physical_network: cdktf.stringToTerraform(this._physicalNetwork),
      port_group_uuid: cdktf.stringToTerraform(this._portGroupUuid),
      is_smart_nic: cdktf.booleanToTerraform(this._isSmartNic),
      local_link_connection: cdktf.hashMapper(cdktf.stringToTerraform)(this._localLinkConnection),
      extra: cdktf.hashMapper(cdktf.stringToTerraform)(this._extra),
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
    };

    return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined ))
  }
}
