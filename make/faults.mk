# The long fault test. `make test` holds a short one.

.PHONY: faults

faults: .venv/.dev  ## Play 300,000 moves through faults and check them; flags go in ARGS
	$(BIN)/python -m tests.faults.run $(ARGS)
