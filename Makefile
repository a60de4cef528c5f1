PREFIX  ?= /usr/local
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
BIN     ?= bin
DIST    ?= dist
TARGETS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64

BUILD      = CGO_ENABLED=0 go build -trimpath
SUPERVISOR = github.com/fergusstrange/embedded-postgres/v2/cmd/embedded-postgres

# Writes usher and its PostgreSQL supervisor into the folder $(1), for the platform set in $(2).
define programs
$(2) $(BUILD) -ldflags '-s -w -X main.version=$(VERSION)' -o $(1)/usher ./cmd/usher && \
$(2) $(BUILD) -ldflags '-s -w' -o $(1)/usher-postgres $(SUPERVISOR)
endef

.PHONY: build run demo test lint generate bench install dist clean help

build: ## Write bin/usher
	@echo "Building $(BIN)/usher. The first build takes a minute or so."
	@$(call programs,$(BIN))

run: build ## Start the server; ARGS='--addr 127.0.0.1:9000' passes flags
	@exec $(BIN)/usher serve $(ARGS)

demo: build ## Start a server on throwaway data, with rooms and traffic to look at
	@exec $(BIN)/usher demo $(ARGS)

test: lint ## Set up what the tests need, then run lint, unit, database and browser tests
	@sh e2e/setup.sh system packages
	go test -race -count=1 -timeout 40m ./...

# The linter's cache holds file paths, so one shared with another checkout gives false findings.
lint: ## Check the generated code, then run go vet and golangci-lint
	go tool templ generate -check
	go vet ./...
	GOLANGCI_LINT_CACHE="$(CURDIR)/.tools/lint-cache" "$$(sh e2e/setup.sh golangci-lint)" run

generate: ## Turn .templ files into Go
	go tool templ generate

bench: ## Measure the speed targets beside their baselines; ARGS='gate' picks rows
	$(MAKE) install PREFIX=.tools DESTDIR=
	USHER_TEST_BINARY=.tools/bin/usher go run ./e2e/bench $(ARGS)

install: build ## Copy the programs to PREFIX/bin
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 $(BIN)/usher $(BIN)/usher-postgres "$(DESTDIR)$(PREFIX)/bin"

dist: ## Write an archive for each of TARGETS, and their checksums, to DIST
	@set -e; for target in $(TARGETS); do \
		name=usher-$(VERSION)-$${target%/*}-$${target#*/}; echo "$(DIST)/$$name.tar.gz"; \
		$(call programs,$(DIST)/$$name,GOOS=$${target%/*} GOARCH=$${target#*/}) || exit; \
		cp -R README.md docs $(DIST)/$$name; \
		tar -C $(DIST) -czf $(DIST)/$$name.tar.gz $$name; rm -r $(DIST)/$$name; \
	done
	cd $(DIST) && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) usher-$(VERSION)-*.tar.gz > SHA256SUMS

clean: ## Remove what the other targets wrote
	rm -rf bin dist .tools

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / {printf "make %-9s %s\n", $$1, $$2}' Makefile
