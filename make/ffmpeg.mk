# The format tests against another FFmpeg, such as conda-forge's:
#   make test-ffmpeg FFMPEG=/path/to/prefix
# Only FFmpeg's own headers and libraries are taken from there, through links, since such a prefix
# has its own GLib, libpng and Cairo too.
FFMPEG_BUILD := $(BUILD)/ffmpeg
FFMPEG_LIBRARIES := libavformat libavcodec libavutil libswscale libswresample
FFMPEG_TESTS := tests/test_video.py tests/test_sound.py tests/test_join.py tests/test_stills.py
FFMPEG_LINKS := $(abspath $(FFMPEG_BUILD)/links)

.PHONY: test-ffmpeg
test-ffmpeg:
	$(if $(FFMPEG),,$(error Set FFMPEG to the folder that holds its bin, include and lib))
	mkdir -p $(FFMPEG_LINKS)
	ln -sf $(FFMPEG_LIBRARIES:%=$(abspath $(FFMPEG))/include/%) $(FFMPEG_LINKS)
	ln -sf $(FFMPEG_LIBRARIES:%=$(abspath $(FFMPEG))/lib/%.so*) $(FFMPEG_LINKS)
	ln -sf $(abspath $(FFMPEG))/bin/ffmpeg $(abspath $(FFMPEG))/bin/ffprobe $(FFMPEG_LINKS)
	$(MAKE) BUILD=$(FFMPEG_BUILD) CPPFLAGS='-isystem $(FFMPEG_LINKS)' \
		LDFLAGS='-L$(FFMPEG_LINKS) -Wl,-rpath,$(abspath $(FFMPEG))/lib,--allow-shlib-undefined' \
		$(FFMPEG_BUILD)/motes
	PATH=$(FFMPEG_LINKS):$$PATH MOTES=$(abspath $(FFMPEG_BUILD)/motes) \
		$(PYTHON) -m pytest -n auto $(FFMPEG_TESTS)
