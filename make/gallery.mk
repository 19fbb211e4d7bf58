.PHONY: gallery
gallery: $(BUILD)/motes
	MOTES=$(abspath $<) tools/gallery
