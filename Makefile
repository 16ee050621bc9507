# docs/development.md describes these targets. Each installs what it needs, or says how to.

TOOL := go tool -modfile=tools/dev/go.mod
NODE_MODULES := node_modules/.package-lock.json
# Also those that are not yet committed, but not the deleted ones.
FILES = $(wildcard $(shell git ls-files --cached --others --exclude-standard $(1) ':!:*/testdata/*'))
STARLARK = $(call FILES,'*.bzl' '*.bazel' ':!:tools/offline-bazel')

.PHONY: jsld demo demo-server test test-slow lint generate release bench-bazel

jsld:
	@tools/need go
	go build -o jsld ./toolchain/cmd/jsld

demo: jsld
	@tools/need node
	bazel=$$(tools/bazel-path) && cd examples/minimal && "$$bazel" build --repo_env=JSLD_BINARY=../../jsld //:app
	node examples/minimal/bazel-bin/app/main.js

demo-server: jsld
	@tools/need npm
	bazel=$$(tools/bazel-path) && cd examples/go-server && NPM_CONFIG_REGISTRY=$$(npm config get registry) "$$bazel" run --repo_env=JSLD_BINARY=../../jsld //:server

test: $(NODE_MODULES)
	@tools/need go node chromium
	bazel=$$(tools/bazel-path) && BAZEL="$$bazel" go test -count=1 -timeout=30m ./...
	go test -C rules/gazelle -count=1 .

test-slow: $(NODE_MODULES)
	@tools/need go node chromium
	bazel=$$(tools/bazel-path) && BAZEL="$$bazel" go test -count=1 -timeout=60m ./tests/bazel -slow -run 'RealLibraries|GitURL|LockFilesOnBazel7'

lint: $(NODE_MODULES)
	@tools/need go git
	@! gofmt -l $(call FILES,'*.go') | sed 's/$$/: run gofmt -w on it/' | grep .
	go mod tidy -diff
	go vet ./...
	$(TOOL) staticcheck ./...
	staticcheck=$$($(TOOL) -n staticcheck) && cd rules/gazelle && go mod tidy -diff && go vet . && "$$staticcheck" .
	@$(TOOL) buildifier -mode=check -lint=warn $(STARLARK)
	npx oxlint --deny-warnings
	npx tsc --project tsconfig.check.json
	go run ./tools/generate -check
	$(TOOL) gazelle -mode=diff || { echo 'BUILD files are out of date. Run: make generate' >&2; exit 1; }

generate:
	@tools/need go
	go run ./tools/generate
	$(TOOL) gazelle

release:
	@tools/need go git
	go run ./tools/release $(ARGS)

bench-bazel: jsld $(NODE_MODULES)
	bazel=$$(tools/bazel-path) && go run ./tools/bazelbench -bazel="$$bazel" $(ARGS)

$(NODE_MODULES): package.json package-lock.json
	@tools/need npm
	npm ci --ignore-scripts --no-audit --no-fund
