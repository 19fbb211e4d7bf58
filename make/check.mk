# The checks beyond make test. `tools/packages lint` installs their tools.
C_FILES := $(sort $(shell find gles cli tests tools -name "*.[ch]" -o -name "*.cpp"))
SCRIPTS := $(shell find .ci tools packaging -type f)
SHELL_SCRIPTS := $(shell grep -lE '^.!/bin/(ba)?sh' $(SCRIPTS))
PYTHON_TOOLS := $(sort $(filter %.py,$(SCRIPTS)) $(shell grep -lIE '^.!.*python' $(SCRIPTS)))
JAVASCRIPT := $(filter %.js,$(page_files))
JAVASCRIPT_MODULES := $(filter %.js,$(preview_files))
TIDIED := $(patsubst %,tidy/%,$(filter %.c %.cpp,$(C_FILES)))

.PHONY: lint lint-format lint-layers lint-tidy lint-scripts lint-completion lint-javascript
.PHONY: $(TIDIED) build-asan build-tsan test-asan test-tsan

lint: lint-format lint-layers lint-scripts lint-completion lint-javascript lint-tidy

lint-layers:
	$(PYTHON) tools/layers

lint-format:
	$(call say,check) clang-format --dry-run --Werror $(C_FILES) $(filter-out %.def,$(shader_files))

lint-tidy: $(TIDIED)

$(TIDIED): tidy/%:
	@echo clang-tidy $*
	@clang-tidy --quiet $* -- $(if $(filter %.cpp,$*),$(COMPILE_CXX),$(COMPILE)) -fno-caret-diagnostics

lint-scripts:
	shellcheck $(SHELL_SCRIPTS)
	flake8 tests $(PYTHON_TOOLS)
	$(if $(PYTHON_TOOLS),mypy --scripts-are-modules $(PYTHON_TOOLS))

lint-completion: $(BUILD)/share/motes.bash
	shellcheck $<

# Debian keeps their modules where only its own build of Node looks.
lint-javascript: export NODE_PATH := /usr/share/nodejs
lint-javascript:
	eslint --format unix --no-eslintrc --config tools/eslint.json $(JAVASCRIPT)
	eslint --format unix --no-eslintrc --config tools/eslint.json \
		--parser-options sourceType:module $(JAVASCRIPT_MODULES)
	tsc --allowJs --checkJs --noEmit --strict --target es2020 --lib es2020,dom $(JAVASCRIPT) \
		$(JAVASCRIPT_MODULES)

# A sanitizer's build has a folder of its own. Reports go to files there, so that one fails the run
# even where a test expects Motes to fail, or kills it. GLib's own allocator would blind them.
# As shared libraries, the two run times don't both honour log_path.
asan_flags := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all \
	-static-libasan -static-libubsan
tsan_flags := -fsanitize=thread
test-tsan: TESTS = $(THREAD_TESTS)
THREAD_TESTS := tests/output/test_encoder_threads.py tests/media/test_footage_threads.py \
	tests/output/test_stills.py tests/batch/test_batch.py tests/compare/test_compare_metrics.py \
	tests/exactness/test_marks.py

sanitized = $(MAKE) BUILD=$(BUILD)/$1 CFLAGS='-O1 -g1 -fno-omit-frame-pointer $($1_flags)' \
	LDFLAGS=tests/faults/keep_libraries.c
reports = $(abspath $(BUILD)/$1/reports)
# GCC 12's run times guess the bounds of a loaded library's thread-local storage, and now and then
# crash on a wrong guess. They see that storage through malloc in any case.
reporting = exitcode=99:intercept_tls_get_addr=0:log_path=$(call reports,$1)/report

build-asan build-tsan: build-%:
	+$(call sanitized,$*) test-programs

test-asan test-tsan: test-%: build-%
	$(RM) -r $(call reports,$*)
	mkdir -p $(call reports,$*)
	+MOTES_SANITIZED=1 G_SLICE=always-malloc ASAN_OPTIONS=$(call reporting,$*) \
		UBSAN_OPTIONS=$(call reporting,$*):print_stacktrace=1 \
		LSAN_OPTIONS=suppressions=$(CURDIR)/tests/leaks.supp:print_suppressions=0 \
		TSAN_OPTIONS=$(call reporting,$*):suppressions=$(CURDIR)/tests/races.supp \
		$(call sanitized,$*) test TESTS='$(TESTS)'; \
	status=$$?; ! grep -rh -m 60 . $(call reports,$*) && exit $$status
