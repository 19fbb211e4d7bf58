# make bench [ROWS='points cubes']; tests/bench/run.py --help lists the rows.
RELEASED_COMMIT := 803625c
RELEASED_MOTES ?= $(BUILD)/released/build/motes

.PHONY: bench
bench: $(BUILD)/motes $(BUILD)/tests/bench/encoder_rate $(RELEASED_MOTES)
	MOTES=$(BUILD)/motes RELEASED_MOTES=$(RELEASED_MOTES) $(PYTHON) tests/bench/run.py $(ROWS)

# The baseline of some rows.
$(BUILD)/released/build/motes:
	mkdir -p $(BUILD)/released
	git archive -o $(BUILD)/released/sources.tar $(RELEASED_COMMIT)
	tar -xf $(BUILD)/released/sources.tar -C $(BUILD)/released
	$(MAKE) -C $(BUILD)/released BUILD=build build/motes
