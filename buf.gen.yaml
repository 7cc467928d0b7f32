version: v2
clean: true
inputs:
  - directory: provider/plugin/proto
plugins:
  - local: node_modules/.bin/protoc-gen-es
    out: provider/plugin/generated
    opt: target=ts
