# make install, uninstall, deb and tarball. The packages land in $(BUILD).
PREFIX ?= /usr/local
INSTALL ?= install

# Each is SOURCE:DESTINATION, under the prefix.
INSTALLED := \
	$(BUILD)/share/motes.1:share/man/man1/motes.1 \
	$(BUILD)/share/motes.bash:share/bash-completion/completions/motes \
	$(BUILD)/share/_motes:share/zsh/site-functions/_motes \
	$(BUILD)/share/preset.schema.json:share/motes/preset.schema.json \
	$(foreach page,$(wildcard README.md docs/*.md),$(page):share/doc/motes/$(page))

.PHONY: install uninstall deb tarball

install: $(BUILD)/motes $(SHARE)
	$(INSTALL) -D -m 755 $< "$(DESTDIR)$(PREFIX)/bin/motes"
	@set -e; for pair in $(INSTALLED); do \
		$(INSTALL) -D -m 644 "$${pair%:*}" "$(DESTDIR)$(PREFIX)/$${pair#*:}"; done

uninstall:
	$(RM) "$(DESTDIR)$(PREFIX)/bin/motes"
	@set -e; for pair in $(INSTALLED); do $(RM) "$(DESTDIR)$(PREFIX)/$${pair#*:}"; done
	@set -e; for folder in share/motes share/doc/motes/docs share/doc/motes; do \
		folder="$(DESTDIR)$(PREFIX)/$$folder"; \
		[ ! -d "$$folder" ] || rmdir --ignore-fail-on-non-empty "$$folder"; done

PACKAGE_FOLDER ?= $(BUILD)

deb: all
	$(RM) -r $(BUILD)/deb
	$(MAKE) install DESTDIR=$(BUILD)/deb/debian/motes PREFIX=/usr
	packaging/deb $(BUILD)/deb $(VERSION) "$(PACKAGE_FOLDER)"

# An RPATH, unlike a RUNPATH, also serves the libraries' own needs. packaging/tarball explains it.
$(BUILD)/motes-portable: $(BUILD)/cli/main.o $(BUILD)/libmotes.a
	$(LINK) -s -Wl,--disable-new-dtags \
		-Wl,-rpath,'$$ORIGIN/../lib:/usr/$$LIB:$$ORIGIN/../lib/spare'

TARBALL := motes-$(VERSION)-linux-$(shell uname -m)
TARBALL_SUFFIX ?= .tar.xz

tarball: all $(BUILD)/motes-portable
	$(RM) -r $(BUILD)/tarball
	$(MAKE) install DESTDIR=$(BUILD)/tarball PREFIX=/$(TARBALL)
	packaging/tarball $(BUILD)/tarball/$(TARBALL) $(BUILD)/motes-portable
	XZ_DEFAULTS=-T0 tar --owner=0 --group=0 --sort=name -C $(BUILD)/tarball \
		-caf "$(PACKAGE_FOLDER)/$(TARBALL)$(TARBALL_SUFFIX)" $(TARBALL)
