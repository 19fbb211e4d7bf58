# The preset reference and the JSON Schema come from the table of keys in cli/preset/.
.PHONY: reference
reference: $(BUILD)/motes
	$< presets --reference >docs/reference.md
	$< presets --schema >docs/preset.schema.json
