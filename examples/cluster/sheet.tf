# The rack sheet has a row for each host. Every column needs a heading, and those not listed here are ignored.
#
#   Name         The name of the node, and the host name.
#   Role         A key of var.roles.
#   BMC address  Such as redfish://HOST/redfish/v1/Systems/1.
#   MACs         The cards of the bond, with blanks or semicolons between them.
#   IP           The IPv4 address on the VLAN, without a prefix length.
#   Health URL   Optional. It answers once the host is in service. Without it, a host is ready when port 22 is open.
#
# Removing a row erases that host. Renaming one is a plan error, which names the moved blocks that it needs.

locals {
  required_columns = ["name", "role", "bmc_address", "macs", "ip"]

  # Spreadsheets and editors add a byte order mark, their own line ends, and lines that hold only blanks.
  sheet_text = replace(replace(trimprefix(file(var.sheet), "\uFEFF"), "/\r\n?/", "\n"), "/(?m)^[ \t]+$/", "")

  # "BMC address" becomes bmc_address. A row of empty cells is no host.
  written_rows = [
    for row in csvdecode(local.sheet_text) :
    { for heading, cell in row : replace(lower(trimspace(heading)), "/\\s+/", "_") => trimspace(cell) }
    if trimspace(join("", values(row))) != ""
  ]

  rows = [
    for row in local.written_rows : {
      name        = lower(lookup(row, "name", ""))
      role        = lower(lookup(row, "role", ""))
      bmc_address = lookup(row, "bmc_address", "")
      macs        = regexall("[^\\s,;]+", lower(lookup(row, "macs", "")))
      ip          = lookup(row, "ip", "")
      health_url  = lookup(row, "health_url", "")
    }
  ]

  hosts = zipmap(local.rows[*].name, local.rows)

  missing_columns = setsubtract(local.required_columns, try(keys(local.written_rows[0]), local.required_columns))

  row_problems = concat(
    flatten([
      for row in local.rows : [
        for column in local.required_columns :
        "The row of ${coalesce(row.name, row.ip, row.bmc_address, "one host")} has no ${column}."
        if length(row[column]) == 0
      ]
    ]),
    [
      for row in local.rows :
      "The role \"${row.role}\" of ${row.name} is none of: ${join(", ", keys(var.roles))}."
      if row.role != "" && !contains(keys(var.roles), row.role)
    ],
    flatten([
      for column in ["name", "bmc_address", "macs", "ip"] : [
        for value, uses in { for cell in compact(flatten(local.rows[*][column])) : cell => cell... } :
        "The column ${column} has ${value} more than once."
        if length(uses) > 1
      ]
    ]),
  )
}

# Every node depends on this, so a faulty sheet stops the plan before it reaches a machine.
resource "terraform_data" "sheet_check" {
  lifecycle {
    precondition {
      condition     = length(local.rows) > 0
      error_message = "${var.sheet} lists no hosts. To erase them all, destroy the cluster with its last sheet."
    }
    precondition {
      condition     = length(local.missing_columns) == 0
      error_message = "${var.sheet} lacks the columns: ${join(", ", local.missing_columns)}. Its first line must name them, with commas between."
    }
    precondition {
      # A missing column would be reported again for every row.
      condition     = length(local.missing_columns) > 0 || length(local.row_problems) == 0
      error_message = join("\n", concat(["${var.sheet} has mistakes:"], local.row_problems))
    }
  }
}
