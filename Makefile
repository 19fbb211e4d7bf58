VERSION := 1.0.0
BUILD ?= build
PYTHON ?= /usr/bin/python3
CFLAGS ?= -O2 -g
TESTS ?= tests
PYTEST = MOTES=$(abspath $(BUILD)/motes) $(PYTHON) -m pytest -n auto

PACKAGES := egl glesv2 yaml-0.1 libpng libisal libavformat libavcodec libavutil libswscale \
	libswresample libjpeg libtiff-4 lcms2 pangocairo pangoft2 freetype2 harfbuzz fontconfig \
	librsvg-2.0 glib-2.0 gio-2.0 libcjson libheif libjxl libjxl_threads libxml-2.0 libwebpdemux assimp draco \
	libmicrohttpd
WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2 -Wvla -Wundef \
	-Wstrict-prototypes -Wmissing-prototypes
# Contraction would let the CPU's type into the pixels.
COMPILE := -std=gnu11 -ffp-contract=off -pthread -D_GNU_SOURCE -DMOTES_VERSION='"$(VERSION)"' -I. \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES))) $(WARNINGS)
LIBRARIES := -pthread $(shell pkg-config --libs $(PACKAGES)) -lcsv -lstdc++ -lm
# One small file is C++, since assimp's C interface can't limit what it reads.
COMPILE_CXX := -std=gnu++17 $(filter-out -std=% -W%-prototypes,$(COMPILE))

SOURCES := $(filter-out cli/main.c,$(sort $(shell find gles cli -name "*.c")))
CXX_SOURCES := $(sort $(shell find cli -name "*.cpp"))
EMBEDDED := shader_files preset_files first_edition_files artwork_files page_files preview_files
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(CXX_SOURCES:%.cpp=$(BUILD)/%.o) \
	$(EMBEDDED:%=$(BUILD)/embedded/%.o)
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/test_*.c))
SHARE := $(addprefix $(BUILD)/share/,motes.1 motes.bash _motes preset.schema.json)

shader_files := $(sort $(wildcard shaders/*.* shaders/*/*.*))
preset_files := $(sort $(wildcard presets/*.yaml))
first_edition_files := $(sort $(wildcard tests/released/1/scenes/saved-*.yaml))
artwork_files := $(sort $(wildcard presets/artwork/*.svg))
page_files := $(sort $(wildcard cli/compare/page/*))
preview_files := $(sort $(wildcard cli/preview/page/*))

# A recipe that starts with $(call say,WORD) prints that word and its target, or with V=1, itself.
ifeq ($(V),1)
say =
else ifneq ($(findstring s,$(firstword -$(MAKEFLAGS))),)
say = @
else
say = @printf '%-6s %s\n' $1 $@;
endif
LINK = $(call say,link) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

.PHONY: all test-programs test test-slow clean
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

all: $(BUILD)/motes $(SHARE)

$(BUILD)/motes: $(BUILD)/cli/main.o $(BUILD)/libmotes.a
	$(LINK)

$(BUILD)/libmotes.a: $(OBJECTS)
	$(call say,ar) $(RM) $@ && $(AR) qcs $@ $^

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(call say,cc) $(CC) $(COMPILE) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# Programs are linked as C, which leaves out the sanitizers' checks of C++ types.
CXX_UNCHECKED := vptr
$(BUILD)/%.o: %.cpp
	@mkdir -p $(@D)
	$(call say,c++) $(CC) $(COMPILE_CXX) $(CPPFLAGS) $(CFLAGS) -fno-sanitize=$(CXX_UNCHECKED) \
		-MMD -MP -c -o $@ $<

$(BUILD)/embedded/%.o: tools/embed $$($$*)
	@mkdir -p $(@D)
	$(call say,embed) tools/embed $* $($*) >$(@:.o=.c) && $(CC) -I. -c -o $@ $(@:.o=.c)

$(UNIT_TESTS): %: %.o $(BUILD)/libmotes.a
	$(LINK) -lcmocka

test-programs: $(BUILD)/motes $(UNIT_TESTS)

test: test-programs
	@set -e; for program in $(UNIT_TESTS); do $$program; done
	$(PYTEST) -m 'not slow' $(TESTS)

test-slow: $(BUILD)/motes
	$(PYTEST) -m slow $(TESTS)

clean:
	$(RM) -r $(BUILD)

include $(wildcard make/*.mk)
-include $(wildcard $(CXX_SOURCES:%.cpp=$(BUILD)/%.d))
-include $(wildcard $(patsubst %.c,$(BUILD)/%.d,$(SOURCES) cli/main.c $(wildcard tests/*/*.c)))
