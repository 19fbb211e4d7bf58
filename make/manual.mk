# What the program writes from its tables of commands, flags and keys. The two pages of the manual
# are kept in docs/; the rest is made for installing.
.PHONY: manual reference

manual: $(BUILD)/motes
	$< help --format markdown >docs/commands.md

reference: $(BUILD)/motes
	$< presets --reference >docs/reference.md

printing_motes.1 := help --format man
printing_motes.bash := help --format bash
printing__motes := help --format zsh
printing_preset.schema.json := presets --schema

$(SHARE): $(BUILD)/motes
	@mkdir -p $(@D)
	$(call say,write) $< $(printing_$(@F)) >$@
