version: v2
clean: true
managed:
  enabled: true
  override:
    - file_option: go_package
      path: turnhall/v1
      value: turnhall/gen/turnhallv1
    - file_option: go_package
      path: turnhall_starslide/v1
      value: turnhall/gen/starslidev1
    - file_option: go_package
      path: turnhall_planet_blue/v1
      value: turnhall/gen/planetbluev1
plugins:
  - local: [go, -C, clients/go, tool, protoc-gen-go]
    out: clients/go/gen
    opt: module=turnhall/gen
  - local: [go, -C, clients/go, tool, protoc-gen-go-grpc]
    out: clients/go/gen
    opt: module=turnhall/gen
