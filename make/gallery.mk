.PHONY: gallery
gallery: $(BUILD)/motes
	MOTES=$(abspath $<) tools/gallery
	MOTES=$(abspath $<) tools/formula-pictures
