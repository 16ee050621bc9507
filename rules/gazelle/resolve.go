package gazelle

import (
	"log"
	"path"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/label"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/repo"
	"github.com/bazelbuild/bazel-gazelle/resolve"
)

// Resolve writes a rule's deps. The plan knows every file's owner, so Gazelle's index is not used.
func (j *javaScript) Resolve(c *config.Config, _ *resolve.RuleIndex, _ *repo.RemoteCache, r *rule.Rule, imports any, from label.Label) {
	p := j.planned(c)
	var deps []string
	for _, file := range imports.([]string) {
		needs, isTSConfig := p.Sources[file].Imports, r.Attr("src") != nil
		if isTSConfig {
			needs = p.TSConfigs[file]
		}
		for _, each := range needs {
			key := each.Specifier
			if strings.HasPrefix(key, ".") {
				key = path.Join(folderOf(file), key)
			}
			switch chosen, found := override(c, key, each.File, each.Package); {
			case found:
				deps = append(deps, chosen.Rel(from.Repo, from.Pkg).String())
			case each.Package != "":
				deps = append(deps, npmLabel(p.folders[folderOf(file)].npm, each).String())
			case each.File == "":
				log.Printf("%s: cannot find %q. Add it to package.json, or name its target: # gazelle:resolve %s %s //some:target", file, each.Specifier, languageName, key)
			case isTSConfig:
				deps = append(deps, configTarget(each.File, from.Pkg))
			default:
				deps = append(deps, p.owner(each.File).from(from.Pkg))
			}
		}
	}
	slices.Sort(deps)
	if deps = slices.DeleteFunc(slices.Compact(deps), func(dep string) bool { return dep == ":"+from.Name }); len(deps) > 0 {
		r.SetAttr("deps", deps)
	}
}

// override returns the label that a resolve directive gives to one of an import's names.
func override(c *config.Config, names ...string) (label.Label, bool) {
	for _, name := range names {
		if chosen, found := resolve.FindRuleWithOverride(c, resolve.ImportSpec{Lang: languageName, Imp: name}, languageName); found && name != "" {
			return chosen, true
		}
	}
	return label.NoLabel, false
}

// npmLabel follows rules/private/npm/hub.bzl.
func npmLabel(repository string, n need) label.Label {
	if n.Member == "" {
		return label.New(repository, n.Package, path.Base(n.Package))
	}
	return label.New(repository, n.Member, n.Package)
}
