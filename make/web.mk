# The web page. Its bundle is committed, so only those who change it need Node.

.PHONY: web lint-web format-web

WEB := clients/web
WEB_INSTALLED := $(WEB)/node_modules/.package-lock.json
# The page is built from the TypeScript client's source, and so with that client's packages.
WEB_TOOLS := $(WEB_INSTALLED) clients/typescript/node_modules/.package-lock.json

generate: web
lint: lint-web
format: format-web

# Under `make generate`, the page must wait for the client's generated code.
web: $(WEB_TOOLS) $(if $(filter generate,$(MAKECMDGOALS)),generate-clients)  ## Build the web page
	cd $(WEB) && npm run --silent build

lint-web: $(WEB_TOOLS)
	cd $(WEB) && npm run --silent lint

format-web: $(WEB_INSTALLED)
	cd $(WEB) && npm run --silent format

$(WEB_INSTALLED): $(WEB)/package-lock.json
	cd $(WEB) && npm ci --no-audit --no-fund
