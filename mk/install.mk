# Installing, and the source tarball.

PREFIX ?= /usr/local
export PREFIX DESTDIR

.PHONY: install uninstall dist

install: all $(GEN)/breakeven.1 ## install under PREFIX, staged under DESTDIR
	@VERSION='$(VERSION)' LIBS='$(CUDART_LIBS) $(SYSTEM_LIBS)' scripts/install.sh $(BUILD)

uninstall: ## remove what install put there
	@scripts/install.sh --remove

$(GEN)/breakeven.1: all
	@$(PROGRAM) --manual >$@

dist: ## write breakeven-VERSION.tar.gz from the files that git tracks
	git archive --prefix=breakeven-$(VERSION)/ -o breakeven-$(VERSION).tar.gz HEAD
