module rules_jsld

go 1.26.0

require (
	github.com/evanw/esbuild/jsld v0.0.0
	github.com/spf13/pflag v1.0.10
	github.com/zeebo/xxh3 v1.0.2
	golang.org/x/tools v0.51.0
)

replace github.com/evanw/esbuild/jsld => ./toolchain/esbuild
