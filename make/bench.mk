# The benchmarks. benchmarks/README.md lists their parts.

.PHONY: bench bench-tools lint-bench format-bench

PEER_INSTALLED := benchmarks/peer/node_modules/.package-lock.json

lint: lint-bench
format: format-bench

bench: .venv/.dev bench-tools  ## Measure beside the peers; other parts and flags go in ARGS
	$(BIN)/python -m benchmarks $(or $(ARGS),compare history)

bench-tools: $(PEER_INSTALLED)
	go -C benchmarks/load build -buildvcs=false -o ../../build/bench/load .

lint-bench:
	gofmt -d benchmarks/load | diff /dev/null -
	go -C benchmarks/load vet .

format-bench:
	gofmt -w benchmarks/load

$(PEER_INSTALLED): benchmarks/peer/package-lock.json
	cd benchmarks/peer && npm ci --ignore-scripts --no-audit --no-fund
