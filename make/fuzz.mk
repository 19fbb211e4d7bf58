# Runs libFuzzer over the parsers. It needs clang. Findings and the corpus stay in $(FUZZ).
FUZZ_SECONDS ?= 20
FUZZ := $(BUILD)/fuzz

.PHONY: fuzz
fuzz:
	$(MAKE) BUILD=$(FUZZ) CC=clang $(FUZZ)/parsers \
		CFLAGS='-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
	mkdir -p $(FUZZ)/corpus
	grep -o '`[a-z_-]*`' docs/reference.md | sort -u | tr '`' '"' >$(FUZZ)/words
	G_SLICE=always-malloc $(FUZZ)/parsers -max_total_time=$(FUZZ_SECONDS) -timeout=10 \
		-max_len=2048 -verbosity=0 -print_final_stats=1 -dict=$(FUZZ)/words \
		-artifact_prefix=$(FUZZ)/ $(FUZZ)/corpus tests/fuzz/seeds $(wildcard presets)

$(BUILD)/parsers: $(BUILD)/tests/fuzz/parsers.o $(BUILD)/libmotes.a
	$(LINK) -fsanitize=fuzzer -Wl,--wrap=g_dir_open,--wrap=g_file_test,--wrap=audio_length
