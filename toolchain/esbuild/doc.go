// Package esbuild re-exports the parts of esbuild's parsers and printers that the compile stage uses.
//
// They are internal packages, which Go lets a module import only if its path starts with esbuild's.
// This module has such a path, and the root go.mod wires it in with a replace directive.
package esbuild

//go:generate go run ./gen
