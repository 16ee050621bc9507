package link

import (
	"bytes"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/graph"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
)

// What the development link borrows, so that it finds the same errors and copies the same bytes.

// Bound is a graph whose imports have been checked.
type Bound struct{ binder *binder }

// Bind checks a graph's imports. Its problems, after those given, are at the levels that the options ask for.
func Bind(opts options.Bundle, g *graph.Graph, runtime *object.Object, problems diag.List) (Bound, diag.List) {
	b := bind(newProgram(opts, g, runtime), g.Entries)
	return Bound{b}, applyLevels(append(problems, b.problems...), opts.Warnings)
}

// Define returns the code that a link define puts in place of a name or dotted path, or nothing.
func (b Bound) Define(path string) string { return b.binder.defines[path] }

// Exports lists the names of an entry's exports.
func (b Bound) Exports(m *graph.Module) (names []string) {
	for _, export := range b.binder.exportsOf(b.binder.asESM(b.binder.modules[m.Index])) {
		names = append(names, export.name)
	}
	return names
}

// Sheet splices a style sheet with those that it imports. url says where an import's file is.
func (b Bound) Sheet(s *Splicer, m *graph.Module, url func(m *graph.Module, index uint32) string) {
	b.binder.spliceSheets(&s.splicer, []*module{b.binder.modules[m.Index]}, func(m *module, index uint32) string { return url(m.Module, index) })
}

// Splicer puts one file together from text and parts.
type Splicer struct {
	splicer splicer
	module  *module
}

// NewSplicer returns an empty file, which is to have a source map or not.
func NewSplicer(mapped bool) *Splicer {
	s := &Splicer{}
	if mapped {
		s.splicer.maps = &mapBuilder{firstSource: map[*module]int{}}
	}
	return s
}

// Write adds text that comes from no source.
func (s *Splicer) Write(texts ...string) {
	for _, text := range texts {
		s.splicer.write(text)
	}
}

// Part adds one of a module's parts. fill gives the text for a hole, which is some step of a reference.
func (s *Splicer) Part(m *graph.Module, index int, fill func(ref uint32, step int) string) {
	if s.module == nil || s.module.Module != m {
		s.module = &module{Module: m}
	}
	s.splicer.part(s.module, int32(index), func(ref uint32, step int) { s.splicer.code = append(s.splicer.code, fill(ref, step)...) })
}

// Code returns the file's text.
func (s *Splicer) Code() []byte { return s.splicer.code }

// Map returns the file's source map.
func (s *Splicer) Map() []byte { return bytes.Join(s.splicer.maps.pieces(), nil) }

// IsSetting reports whether a global is one by which a program steers the loading of chunks.
func IsSetting(name string) bool { return runtimeSettings[name] != "" }
