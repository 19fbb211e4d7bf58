# Runs libFuzzer over the parsers of text, of formulas and of files, each for FUZZ_SECONDS. It needs
# clang. Findings and the corpus stay in $(FUZZ).
FUZZ_SECONDS ?= 20
FUZZ := $(BUILD)/fuzz
RUN_FUZZER = mkdir -p $(FUZZ)/$1-corpus && G_SLICE=always-malloc $(FUZZ)/$1 -timeout=10 \
	-max_total_time=$(FUZZ_SECONDS) -verbosity=0 -print_final_stats=1 -artifact_prefix=$(FUZZ)/ \
	$(FUZZ)/$1-corpus

.PHONY: fuzz
fuzz:
	$(MAKE) BUILD=$(FUZZ) CC=clang $(FUZZ)/parsers $(FUZZ)/formulas $(FUZZ)/files \
		CFLAGS='-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all' \
		CXX_UNCHECKED=vptr,function
	grep -o '`[a-z_-]*`' docs/reference.md | sort -u | tr '`' '"' >$(FUZZ)/words
	$(call RUN_FUZZER,parsers) -max_len=4096 -dict=$(FUZZ)/words tests/fuzz/seeds presets \
		tests/released/1/keys
	sed -n '/^## Formulas/,/^## Limits/p' docs/reference.md | grep -o '`[a-z0-9]\+(\?' | sort -u | \
		sed 's/`\(.*\)/"\1"/' >$(FUZZ)/formula-words
	$(call RUN_FUZZER,formulas) -max_len=512 -dict=$(FUZZ)/formula-words tests/fuzz/formula_seeds
	$(call RUN_FUZZER,files) -max_len=8192 -dict=tests/fuzz/point_words tests/fuzz/file_seeds \
		tests/released/1

$(BUILD)/parsers: $(BUILD)/tests/fuzz/parsers.o $(BUILD)/tests/fuzz/quiet.o $(BUILD)/libmotes.a
	$(LINK) -fsanitize=fuzzer -Wl,--wrap=g_dir_open,--wrap=g_file_test,--wrap=audio_length

$(BUILD)/files $(BUILD)/formulas: $(BUILD)/%: $(BUILD)/tests/fuzz/%.o $(BUILD)/tests/fuzz/quiet.o $(BUILD)/libmotes.a
	$(LINK) -fsanitize=fuzzer
