# `make` lists the targets.

# The linter is installed apart, so that it stays out of the library's go.mod.
LINT_VERSION := v2.15.0
LINT := .cache/golangci-lint-$(LINT_VERSION)/golangci-lint
NODE_TOOLS := node_modules/.package-lock.json
PEERS := $(patsubst %/package-lock.json,%/node_modules/.package-lock.json,$(wildcard bench/*/package-lock.json))

# -count=1 because go test cannot see what the browser tests build. A test in a
# browser waits for frames about half of the time, so more run at once than there are cores.
JOBS := $(shell expr $$(getconf _NPROCESSORS_ONLN) + 1)
GO_TEST := go test -count=1 -timeout 20m -p $(JOBS) -parallel $(JOBS)

.PHONY: help run run-plugins gallery test test-all test-live test-firefox test-webkit test-orca test-agents test-install dist lint lint-go lint-js bench generate

help:
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-13s %s\n", $$1, $$2 }' Makefile

run: ## start the console and open it; flags go in ARGS="..."
	go run ./cmd/serve $(ARGS)

run-plugins: ## the same, with the example plugins
	go run ./cmd/serve --plugins examples/plugins $(ARGS)

gallery: ## show every component
	go run ./examples/gallery $(ARGS)

test: $(NODE_TOOLS) ## run the host tests, the wasm specs and the end-to-end tests, with a sample of each sweep
	@.ci/need chromium bwrap nsenter
	$(GO_TEST) -short ./...

test-all: $(NODE_TOOLS) ## the same, with every case of each sweep
	@.ci/need chromium bwrap nsenter
	$(GO_TEST) ./...

# The broken pickers test gatetest itself, which one engine is enough for.
test-live: $(NODE_TOOLS) ## run the specs on web/live, the console's engine
	@.ci/need chromium
	UITEST_ENGINE=live $(GO_TEST) -skip '^TestBrokenPickersFail$$' ./ui/... ./web/console

test-firefox: $(NODE_TOOLS) ## run the gate's end-to-end tests in Firefox
	@.ci/need firefox
	go test -count=1 -timeout 20m ./e2e -run Gate -browser firefox

test-webkit: $(NODE_TOOLS) ## run the gate's end-to-end tests in WebKit
	@.ci/need webkit Xvfb
	go test -count=1 ./ui/uitest -run '^TestWebKit' -browser webkit
	go test -count=1 -timeout 20m ./e2e -run Gate -browser webkit

test-orca: ## check what the screen reader Orca says of the console
	@.ci/need chromium bwrap nsenter orca at-spi dbus-daemon pgrep Xvfb xdotool
	go test -count=1 -timeout 20m -tags orca ./e2e -run '^TestOrca'

test-agents: $(NODE_TOOLS) ## run real coding agents and toolchains in the sandbox, against mocks
	@.ci/need chromium bwrap nsenter
	e2e/agents/run

test-install: dist ## check go install, go get, the release binary and cross-compiling
	@.ci/need chromium
	go test -count=1 -timeout 20m -tags install ./e2e -run '^TestInstall'

dist: ## write dist/interlock, which runs alone
	go run ./web/site/pack ./web/wasm web/console.program
	CGO_ENABLED=0 go build -tags dist -trimpath -ldflags='-s -w' -o dist/interlock ./cmd/serve

lint: lint-go lint-js ## lint Go, for the host and for js/wasm, and JavaScript

lint-go: $(LINT)
	go vet -tags agents,install,orca ./...
	GOOS=js GOARCH=wasm go vet ./...
	$(LINT) run
	GOOS=js GOARCH=wasm $(LINT) run

lint-js: $(NODE_TOOLS) $(PEERS)
	npm run --silent lint

bench: dist $(PEERS) ## measure beside React and the other peers; flags go in ARGS="..."
	@.ci/need chromium bwrap nsenter socat rg curl git
	go run ./bench $(ARGS)

generate: ## rewrite the message tables and other generated files
	go generate ./...

$(LINT):
	GOBIN=$(CURDIR)/$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

$(NODE_TOOLS): package-lock.json
	@.ci/need npm
	npm ci --ignore-scripts

%/node_modules/.package-lock.json: %/package-lock.json
	@.ci/need npm
	cd $* && npm ci --ignore-scripts
