// Package gazelle is a Gazelle extension that writes js_library targets. docs/gazelle.md is its manual.
//
// Folders that import each other must share a target, so it plans the whole repository first, and
// then gives each folder its part of the plan.
package gazelle

import (
	"cmp"
	"log"

	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/language"
)

const (
	languageName = "js"

	enabledDirective    = "js"
	repositoryDirective = "js_npm_repository"
)

type javaScript struct {
	language.BaseLang
	plan *plan
}

// NewLanguage returns the extension, for a gazelle_binary.
func NewLanguage() language.Language { return &javaScript{} }

func (*javaScript) Name() string { return languageName }

func (*javaScript) KnownDirectives() []string { return []string{enabledDirective, repositoryDirective} }

func (*javaScript) Kinds() map[string]rule.KindInfo {
	set := func(names ...string) map[string]bool {
		attrs := map[string]bool{}
		for _, name := range names {
			attrs[name] = true
		}
		return attrs
	}
	return map[string]rule.KindInfo{
		"js_library":  {NonEmptyAttrs: set("srcs"), MergeableAttrs: set("srcs", "tsconfig", "package_json"), ResolveAttrs: set("deps")},
		"js_tsconfig": {NonEmptyAttrs: set("src"), MergeableAttrs: set("src"), ResolveAttrs: set("deps")},
		"js_files":    {NonEmptyAttrs: set("srcs"), MergeableAttrs: set("srcs")},
	}
}

func (*javaScript) ApparentLoads(apparentName func(module string) string) []rule.LoadInfo {
	return []rule.LoadInfo{{
		Name:    "@" + cmp.Or(apparentName("rules_jsld"), "rules_jsld") + "//rules:defs.bzl",
		Symbols: []string{"js_files", "js_library", "js_tsconfig"},
	}}
}

// planned makes the plan when a folder first needs it. A failure ends the run before any file is written.
func (j *javaScript) planned(c *config.Config) *plan {
	if j.plan != nil {
		return j.plan
	}
	tree := survey()
	result, err := scan(c.RepoRoot, tree.files)
	if err != nil {
		log.Fatal(err)
	}
	for _, problem := range result.Problems {
		log.Print(problem)
	}
	j.plan = newPlan(tree, result)
	return j.plan
}
