$(BUILD)/tests/bench/encoder_rate: $(BUILD)/tests/bench/encoder_rate.o $(BUILD)/libmotes.a
	$(LINK)
