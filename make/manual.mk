# The pages and scripts that come from the tables of commands and flags.
.PHONY: manual
manual: $(BUILD)/motes
	$< help --format markdown >docs/commands.md
	$< help --format man >docs/motes.1
	$< help --format bash >completion/motes.bash
	$< help --format zsh >completion/_motes
