# The TypeScript and Go clients.

.PHONY: generate-clients lint-typescript lint-go format-clients go-plugins

TS_CLIENT := clients/typescript
TS_INSTALLED := $(TS_CLIENT)/node_modules/.package-lock.json
TS_BUILT := $(TS_CLIENT)/dist/.built
GO_SOURCES := clients/go tests/clients/drivers

generate: generate-clients
lint: lint-typescript lint-go
format: format-clients

# Fails unless the template $(1) would write just what the folder $(2) holds.
generated-code-is-current = fresh=$$(mktemp -d) && trap 'rm -rf "$$fresh"' EXIT \
	&& $(BIN)/buf generate --template $(1) --output "$$fresh" \
	&& { diff -rq "$$fresh/$(2)" $(2) || { echo 'Out of date, so run `make generate`'; exit 1; }; }

generate-clients: .venv/.dev $(TS_INSTALLED) go-plugins
	$(BIN)/buf generate --template buf.gen.typescript.yaml
	$(BIN)/buf generate --template buf.gen.go.yaml

lint-typescript: .venv/.dev $(TS_INSTALLED)
	cd $(TS_CLIENT) && npm run --silent lint
	@$(call generated-code-is-current,buf.gen.typescript.yaml,$(TS_CLIENT)/src/gen)

lint-go: .venv/.dev go-plugins
	gofmt -d $(GO_SOURCES) | diff /dev/null -
	go -C clients/go vet ./...
	@$(call generated-code-is-current,buf.gen.go.yaml,clients/go/gen)

format-clients: $(TS_INSTALLED)
	cd $(TS_CLIENT) && npm run --silent format
	gofmt -w $(GO_SOURCES)

# Left to buf, the two would be built side by side, and each would compile what they share.
go-plugins:
	go -C clients/go build tool

$(TS_INSTALLED): $(TS_CLIENT)/package-lock.json
	cd $(TS_CLIENT) && npm ci --no-audit --no-fund

$(TS_BUILT): $(TS_INSTALLED) $(TS_CLIENT)/tsconfig.json $(shell find $(TS_CLIENT)/src)
	cd $(TS_CLIENT) && npm run --silent build
	@touch $@
