# make bench [ROWS='points cubes']; tests/bench/run.py --help lists the rows.
.PHONY: bench
bench: $(BUILD)/motes $(BUILD)/tests/bench/encoder_rate
	MOTES=$(BUILD)/motes $(PYTHON) tests/bench/run.py $(ROWS)
