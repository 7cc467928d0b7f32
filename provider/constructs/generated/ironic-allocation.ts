// Generated from the provider's schema by `npm run bindings`. Do not edit.

import { Construct } from 'constructs';
import * as cdktf from 'cdktf';
import { objectToHcl } from '../hcl-output';

export interface IronicAllocationConfig extends cdktf.TerraformMetaArguments {
  /**
  * Unique name. A node of the same name is preferred.
  */
  readonly name?: string;
  /**
  * Class of node to reserve. Required unless `node` is set.
  */
  readonly resourceClass?: string;
  /**
  * Traits that the node must have.
  */
  readonly traits?: string[];
  /**
  * UUIDs or names of the nodes to choose from. A change keeps the allocation while its node is still listed.
  */
  readonly candidateNodes?: string[];
  /**
  * UUIDs or names of nodes not to choose. Adding the allocation's own node moves it to another.
  */
  readonly excludeNodes?: string[];
  /**
  * Moves the allocation, and its deployment, off a dead node to a free one that fits.
  */
  readonly failover?: boolean | cdktf.IResolvable;
  /**
  * UUID or name of a deployed node to reserve, instead of choosing an available one.
  */
  readonly nodeAttribute?: string;
  /**
  * Project whose nodes to choose from.
  */
  readonly owner?: string;
  /**
  * Free-form data. Keys that are not named here are left alone.
  */
  readonly extra?: { [key: string]: any };
  /**
  * selector block
  */
  readonly selector?: IronicAllocationSelector;
  /**
  * spread block
  */
  readonly spread?: IronicAllocationSpread;
  /**
  * timeouts block
  */
  readonly timeouts?: IronicAllocationTimeouts;
}
export interface IronicAllocationEffects {
}

export function ironicAllocationEffectsToTerraform(struct?: IronicAllocationEffects): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
  }
}

export function ironicAllocationEffectsToHclTerraform(struct?: IronicAllocationEffects): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
  };
  return attrs;
}

export class IronicAllocationEffectsOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): IronicAllocationEffects | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicAllocationEffects | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
    }
  }

  public get step() {
    return this.getStringAttribute('step');
  }

  public get erases() {
    return this.getStringAttribute('erases');
  }

  public get reboots() {
    return this.getBooleanAttribute('reboots');
  }
}

export class IronicAllocationEffectsList extends cdktf.ComplexList {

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
  public get(index: number): IronicAllocationEffectsOutputReference {
    return new IronicAllocationEffectsOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}
export interface IronicAllocationSelector {
  /**
  * Least memory in GiB. A node may report up to 5% less.
  */
  readonly minMemoryGb?: number;
  /**
  * Least number of CPUs, as inspection counts them.
  */
  readonly minCpus?: number;
  /**
  * Least size of the root disk in GiB. A node may report 1 less.
  */
  readonly minDiskGb?: number;
  /**
  * Least number of GPUs, as the BMC or else the inventory lists them.
  */
  readonly minGpus?: number;
  /**
  * Architecture, such as `x86_64` or `aarch64`.
  */
  readonly cpuArch?: string;
  /**
  * Values that the node's `extra` must have.
  */
  readonly labels?: { [key: string]: string };
}

export function ironicAllocationSelectorToTerraform(struct?: IronicAllocationSelectorOutputReference | IronicAllocationSelector): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    min_memory_gb: cdktf.numberToTerraform(struct!.minMemoryGb),
    min_cpus: cdktf.numberToTerraform(struct!.minCpus),
    min_disk_gb: cdktf.numberToTerraform(struct!.minDiskGb),
    min_gpus: cdktf.numberToTerraform(struct!.minGpus),
    cpu_arch: cdktf.stringToTerraform(struct!.cpuArch),
    labels: cdktf.hashMapper(cdktf.stringToTerraform)(struct!.labels),
  }
}

export function ironicAllocationSelectorToHclTerraform(struct?: IronicAllocationSelectorOutputReference | IronicAllocationSelector): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    min_memory_gb: {
      value: cdktf.numberToHclTerraform(struct!.minMemoryGb),
      isBlock: false,
      type: "simple",
      storageClassType: "number",
    },
    min_cpus: {
      value: cdktf.numberToHclTerraform(struct!.minCpus),
      isBlock: false,
      type: "simple",
      storageClassType: "number",
    },
    min_disk_gb: {
      value: cdktf.numberToHclTerraform(struct!.minDiskGb),
      isBlock: false,
      type: "simple",
      storageClassType: "number",
    },
    min_gpus: {
      value: cdktf.numberToHclTerraform(struct!.minGpus),
      isBlock: false,
      type: "simple",
      storageClassType: "number",
    },
    cpu_arch: {
      value: cdktf.stringToHclTerraform(struct!.cpuArch),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    labels: {
      value: cdktf.hashMapperHcl(cdktf.stringToHclTerraform)(struct!.labels),
      isBlock: false,
      type: "map",
      storageClassType: "stringMap",
    },
  };

  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class IronicAllocationSelectorOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false, 0);
  }

  public get internalValue(): IronicAllocationSelector | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._minMemoryGb !== undefined) {
      hasAnyValues = true;
      internalValueResult.minMemoryGb = this._minMemoryGb;
    }
    if (this._minCpus !== undefined) {
      hasAnyValues = true;
      internalValueResult.minCpus = this._minCpus;
    }
    if (this._minDiskGb !== undefined) {
      hasAnyValues = true;
      internalValueResult.minDiskGb = this._minDiskGb;
    }
    if (this._minGpus !== undefined) {
      hasAnyValues = true;
      internalValueResult.minGpus = this._minGpus;
    }
    if (this._cpuArch !== undefined) {
      hasAnyValues = true;
      internalValueResult.cpuArch = this._cpuArch;
    }
    if (this._labels !== undefined) {
      hasAnyValues = true;
      internalValueResult.labels = this._labels;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicAllocationSelector | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this._minMemoryGb = undefined;
      this._minCpus = undefined;
      this._minDiskGb = undefined;
      this._minGpus = undefined;
      this._cpuArch = undefined;
      this._labels = undefined;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this._minMemoryGb = value.minMemoryGb;
      this._minCpus = value.minCpus;
      this._minDiskGb = value.minDiskGb;
      this._minGpus = value.minGpus;
      this._cpuArch = value.cpuArch;
      this._labels = value.labels;
    }
  }

  private _minMemoryGb?: number;
  public get minMemoryGb() {
    return this.getNumberAttribute('min_memory_gb');
  }
  public set minMemoryGb(value: number) {
    this._minMemoryGb = value;
  }
  public resetMinMemoryGb() {
    this._minMemoryGb = undefined;
  }
  public get minMemoryGbInput() {
    return this._minMemoryGb;
  }

  private _minCpus?: number;
  public get minCpus() {
    return this.getNumberAttribute('min_cpus');
  }
  public set minCpus(value: number) {
    this._minCpus = value;
  }
  public resetMinCpus() {
    this._minCpus = undefined;
  }
  public get minCpusInput() {
    return this._minCpus;
  }

  private _minDiskGb?: number;
  public get minDiskGb() {
    return this.getNumberAttribute('min_disk_gb');
  }
  public set minDiskGb(value: number) {
    this._minDiskGb = value;
  }
  public resetMinDiskGb() {
    this._minDiskGb = undefined;
  }
  public get minDiskGbInput() {
    return this._minDiskGb;
  }

  private _minGpus?: number;
  public get minGpus() {
    return this.getNumberAttribute('min_gpus');
  }
  public set minGpus(value: number) {
    this._minGpus = value;
  }
  public resetMinGpus() {
    this._minGpus = undefined;
  }
  public get minGpusInput() {
    return this._minGpus;
  }

  private _cpuArch?: string;
  public get cpuArch() {
    return this.getStringAttribute('cpu_arch');
  }
  public set cpuArch(value: string) {
    this._cpuArch = value;
  }
  public resetCpuArch() {
    this._cpuArch = undefined;
  }
  public get cpuArchInput() {
    return this._cpuArch;
  }

  private _labels?: { [key: string]: string };
  public get labels() {
    return this.getStringMapAttribute('labels');
  }
  public set labels(value: { [key: string]: string }) {
    this._labels = value;
  }
  public resetLabels() {
    this._labels = undefined;
  }
  public get labelsInput() {
    return this._labels;
  }
}
export interface IronicAllocationSpread {
  /**
  * Name of the group, which all allocations in this Ironic share.
  */
  readonly group: string;
  /**
  * Key of the nodes' `extra` to spread over, such as `rack`.
  */
  readonly by: string;
}

export function ironicAllocationSpreadToTerraform(struct?: IronicAllocationSpreadOutputReference | IronicAllocationSpread): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    group: cdktf.stringToTerraform(struct!.group),
    by: cdktf.stringToTerraform(struct!.by),
  }
}

export function ironicAllocationSpreadToHclTerraform(struct?: IronicAllocationSpreadOutputReference | IronicAllocationSpread): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    group: {
      value: cdktf.stringToHclTerraform(struct!.group),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    by: {
      value: cdktf.stringToHclTerraform(struct!.by),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
  };

  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class IronicAllocationSpreadOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false, 0);
  }

  public get internalValue(): IronicAllocationSpread | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._group !== undefined) {
      hasAnyValues = true;
      internalValueResult.group = this._group;
    }
    if (this._by !== undefined) {
      hasAnyValues = true;
      internalValueResult.by = this._by;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicAllocationSpread | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this._group = undefined;
      this._by = undefined;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this._group = value.group;
      this._by = value.by;
    }
  }

  private _group?: string;
  public get group() {
    return this.getStringAttribute('group');
  }
  public set group(value: string) {
    this._group = value;
  }
  public get groupInput() {
    return this._group;
  }

  private _by?: string;
  public get by() {
    return this.getStringAttribute('by');
  }
  public set by(value: string) {
    this._by = value;
  }
  public get byInput() {
    return this._by;
  }
}
export interface IronicAllocationTimeouts {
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

export function ironicAllocationTimeoutsToTerraform(struct?: IronicAllocationTimeoutsOutputReference | IronicAllocationTimeouts): any {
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

export function ironicAllocationTimeoutsToHclTerraform(struct?: IronicAllocationTimeoutsOutputReference | IronicAllocationTimeouts): any {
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

export class IronicAllocationTimeoutsOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false, 0);
  }

  public get internalValue(): IronicAllocationTimeouts | undefined {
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

  public set internalValue(value: IronicAllocationTimeouts | undefined) {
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
* Represents a `ironic_allocation`
*/
export class IronicAllocation extends cdktf.TerraformResource {

  public static readonly tfResourceType = "ironic_allocation";

  /**
  * Generates CDKTF code for importing a IronicAllocation resource upon running "cdktf plan <stack-name>"
  * @param scope The scope in which to define this construct
  * @param importToId The construct id used in the generated config for the IronicAllocation to import
  * @param importFromId The id of the existing IronicAllocation that should be imported.
  * @param provider? Optional instance of the provider where the IronicAllocation to import is found
  */
  public static generateConfigForImport(scope: Construct, importToId: string, importFromId: string, provider?: cdktf.TerraformProvider) {
        return new cdktf.ImportableResource(scope, importToId, { terraformResourceType: "ironic_allocation", importId: importFromId, provider });
      }

  /**
  * Create a new `ironic_allocation` Resource
  *
  * @param scope The scope in which to define this construct
  * @param id The scoped construct ID. Must be unique amongst siblings in the same scope
  * @param options IronicAllocationConfig = {}
  */
  public constructor(scope: Construct, id: string, config: IronicAllocationConfig = {}) {
    super(scope, id, {
      terraformResourceType: 'ironic_allocation',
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
    this._resourceClass = config.resourceClass;
    this._traits = config.traits;
    this._candidateNodes = config.candidateNodes;
    this._excludeNodes = config.excludeNodes;
    this._failover = config.failover;
    this._node = config.nodeAttribute;
    this._owner = config.owner;
    this._extra = config.extra;
    this._selector.internalValue = config.selector;
    this._spread.internalValue = config.spread;
    this._timeouts.internalValue = config.timeouts;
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
  public resetName() {
    this._name = undefined;
  }
  public get nameInput() {
    return this._name;
  }

  private _resourceClass?: string;
  public get resourceClass() {
    return this.getStringAttribute('resource_class');
  }
  public set resourceClass(value: string) {
    this._resourceClass = value;
  }
  public resetResourceClass() {
    this._resourceClass = undefined;
  }
  public get resourceClassInput() {
    return this._resourceClass;
  }

  private _traits?: string[];
  public get traits() {
    return this.getListAttribute('traits');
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

  private _candidateNodes?: string[];
  public get candidateNodes() {
    return this.getListAttribute('candidate_nodes');
  }
  public set candidateNodes(value: string[]) {
    this._candidateNodes = value;
  }
  public resetCandidateNodes() {
    this._candidateNodes = undefined;
  }
  public get candidateNodesInput() {
    return this._candidateNodes;
  }

  private _excludeNodes?: string[];
  public get excludeNodes() {
    return this.getListAttribute('exclude_nodes');
  }
  public set excludeNodes(value: string[]) {
    this._excludeNodes = value;
  }
  public resetExcludeNodes() {
    this._excludeNodes = undefined;
  }
  public get excludeNodesInput() {
    return this._excludeNodes;
  }

  private _failover?: boolean | cdktf.IResolvable;
  public get failover() {
    return this.getBooleanAttribute('failover');
  }
  public set failover(value: boolean | cdktf.IResolvable) {
    this._failover = value;
  }
  public resetFailover() {
    this._failover = undefined;
  }
  public get failoverInput() {
    return this._failover;
  }

  private _node?: string;
  public get nodeAttribute() {
    return this.getStringAttribute('node');
  }
  public set nodeAttribute(value: string) {
    this._node = value;
  }
  public resetNodeAttribute() {
    this._node = undefined;
  }
  public get nodeAttributeInput() {
    return this._node;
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

  private _extra?: { [key: string]: any };
  public get extra() {
    return this.getAnyMapAttribute('extra');
  }
  public set extra(value: { [key: string]: any }) {
    this._extra = value;
  }
  public resetExtra() {
    this._extra = undefined;
  }
  public get extraInput() {
    return this._extra;
  }

  public get nodeUuid() {
    return this.getStringAttribute('node_uuid');
  }

  public get nodeName() {
    return this.getStringAttribute('node_name');
  }

  public get macAddresses() {
    return this.getListAttribute('mac_addresses');
  }

  private _nodeExtra = new cdktf.AnyMap(this, "node_extra");
  public get nodeExtra() {
    return this._nodeExtra;
  }

  private _nodeProperties = new cdktf.AnyMap(this, "node_properties");
  public get nodeProperties() {
    return this._nodeProperties;
  }

  public get state() {
    return this.getStringAttribute('state');
  }

  public get abandonedNodes() {
    return this.getListAttribute('abandoned_nodes');
  }

  public get operations() {
    return this.getListAttribute('operations');
  }

  private _effects = new IronicAllocationEffectsList(this, "effects", false);
  public get effects() {
    return this._effects;
  }

  public get lastError() {
    return this.getStringAttribute('last_error');
  }

  private _selector = new IronicAllocationSelectorOutputReference(this, "selector");
  public get selector() {
    return this._selector;
  }
  public putSelector(value: IronicAllocationSelector) {
    this._selector.internalValue = value;
  }
  public resetSelector() {
    this._selector.internalValue = undefined;
  }
  public get selectorInput() {
    return this._selector.internalValue;
  }

  private _spread = new IronicAllocationSpreadOutputReference(this, "spread");
  public get spread() {
    return this._spread;
  }
  public putSpread(value: IronicAllocationSpread) {
    this._spread.internalValue = value;
  }
  public resetSpread() {
    this._spread.internalValue = undefined;
  }
  public get spreadInput() {
    return this._spread.internalValue;
  }

  private _timeouts = new IronicAllocationTimeoutsOutputReference(this, "timeouts");
  public get timeouts() {
    return this._timeouts;
  }
  public putTimeouts(value: IronicAllocationTimeouts) {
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
      name: cdktf.stringToTerraform(this._name),
      resource_class: cdktf.stringToTerraform(this._resourceClass),
      traits: cdktf.listMapper(cdktf.stringToTerraform, false)(this._traits),
      candidate_nodes: cdktf.listMapper(cdktf.stringToTerraform, false)(this._candidateNodes),
      exclude_nodes: cdktf.listMapper(cdktf.stringToTerraform, false)(this._excludeNodes),
      failover: cdktf.booleanToTerraform(this._failover),
      node: cdktf.stringToTerraform(this._node),
      owner: cdktf.stringToTerraform(this._owner),
      extra: cdktf.anyToTerraform(this._extra),
      selector: ironicAllocationSelectorToTerraform(this._selector.internalValue),
      spread: ironicAllocationSpreadToTerraform(this._spread.internalValue),
      timeouts: ironicAllocationTimeoutsToTerraform(this._timeouts.internalValue),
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
      resource_class: {
        value: cdktf.stringToHclTerraform(this._resourceClass),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      traits: {
        value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(this._traits),
        isBlock: false,
        type: "list",
        storageClassType: "stringList",
      },
      candidate_nodes: {
        value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(this._candidateNodes),
        isBlock: false,
        type: "list",
        storageClassType: "stringList",
      },
      exclude_nodes: {
        value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(this._excludeNodes),
        isBlock: false,
        type: "list",
        storageClassType: "stringList",
      },
      failover: {
        value: cdktf.booleanToHclTerraform(this._failover),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      node: {
        value: cdktf.stringToHclTerraform(this._node),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      owner: {
        value: cdktf.stringToHclTerraform(this._owner),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      extra: {
        value: objectToHcl(this._extra),
        isBlock: false,
        type: "map",
        storageClassType: "anyMap",
      },
      selector: {
        value: ironicAllocationSelectorToHclTerraform(this._selector.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "IronicAllocationSelectorList",
      },
      spread: {
        value: ironicAllocationSpreadToHclTerraform(this._spread.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "IronicAllocationSpreadList",
      },
      timeouts: {
        value: ironicAllocationTimeoutsToHclTerraform(this._timeouts.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "IronicAllocationTimeoutsList",
      },
    };

    return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined ))
  }
}
