# The format tests against another FFmpeg, such as conda-forge's:
#   make test-ffmpeg FFMPEG=/path/to/prefix
# Such a prefix has its own GLib, libpng and Cairo too, so the build sees only links to FFmpeg's
# headers and libraries, ahead of the system's. At run time FFmpeg needs its neighbours. Among them
# is an EGL loader, which has to be told where the system's drivers are.
FFMPEG_BUILD := $(BUILD)/ffmpeg
FFMPEG_LINKS := $(abspath $(FFMPEG_BUILD)/links)
FFMPEG_LIBRARIES := libavformat libavcodec libavutil libswscale libswresample
FFMPEG_TESTS := $(wildcard tests/media/test_footage_*.py tests/output/test_*.py)

.PHONY: test-ffmpeg
test-ffmpeg:
	$(if $(FFMPEG),,$(error Set FFMPEG to the folder that holds its bin, include and lib))
	mkdir -p $(FFMPEG_LINKS)
	ln -sf $(FFMPEG_LIBRARIES:%=$(abspath $(FFMPEG))/include/%) \
		$(FFMPEG_LIBRARIES:%=$(abspath $(FFMPEG))/lib/%.so) \
		$(abspath $(FFMPEG))/bin/ffmpeg $(abspath $(FFMPEG))/bin/ffprobe $(FFMPEG_LINKS)
	$(MAKE) BUILD=$(FFMPEG_BUILD) CC='$(CC) -isystem $(FFMPEG_LINKS)' $(FFMPEG_BUILD)/motes \
		LDFLAGS='$(LDFLAGS) -L$(FFMPEG_LINKS) -Wl,-rpath,$(abspath $(FFMPEG))/lib,--allow-shlib-undefined'
	__EGL_VENDOR_LIBRARY_DIRS=/etc/glvnd/egl_vendor.d:/usr/share/glvnd/egl_vendor.d \
		PATH="$(FFMPEG_LINKS):$$PATH" MOTES=$(abspath $(FFMPEG_BUILD)/motes) \
		$(PYTHON) -m pytest -n auto $(FFMPEG_TESTS)
