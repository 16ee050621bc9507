package gazelle

import (
	"log"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	"github.com/bazel-contrib/bazel-gazelle/v2/walk"
)

// tree is the repository before Gazelle changes it.
type tree struct {
	files   []string
	folders map[string]settings
	// handwritten is the js_library with another name than ours that lists a file.
	handwritten map[string]target
}

// settings are the directives that apply in a folder.
type settings struct {
	enabled bool
	npm     string
}

// target is a rule in the repository.
type target struct{ folder, name string }

// survey lists what Gazelle's own walk will see. A folder in which we are off has no entry.
func survey() *tree {
	t := &tree{folders: map[string]settings{}, handwritten: map[string]target{}}
	t.visit("", settings{enabled: true, npm: "npm"})
	return t
}

func (t *tree) visit(folder string, own settings) {
	info, _ := walk.GetDirInfo(folder) // Gazelle's walk reports the error.
	if folder != "" && slices.Contains(info.RegularFiles, "MODULE.bazel") {
		return
	}
	var rules []*rule.Rule
	if info.File != nil {
		rules, own = info.File.Rules, own.with(info.File)
	}
	first := len(t.files)
	if own.enabled {
		t.folders[folder] = own
		for _, name := range slices.Concat(info.RegularFiles, info.GenFiles) {
			t.files = append(t.files, path.Join(folder, name))
		}
	}
	for _, name := range info.Subdirs {
		if name != "node_modules" && !strings.HasPrefix(name, ".") {
			t.visit(path.Join(folder, name), own)
		}
	}
	for _, r := range rules {
		if r.Kind() != "js_library" || r.Name() == libraryName {
			continue
		}
		lists := lister(r)
		for _, file := range t.files[first:] {
			if _, taken := t.handwritten[file]; !taken && lists(strings.TrimPrefix(file, folder+"/")) {
				t.handwritten[file] = target{folder, r.Name()}
			}
		}
	}
}

func (s settings) with(file *rule.File) settings {
	for _, directive := range file.Directives {
		switch directive.Key {
		case repositoryDirective:
			s.npm = strings.TrimPrefix(directive.Value, "@")
		case enabledDirective:
			if s.enabled = directive.Value == "on"; !s.enabled && directive.Value != "off" {
				log.Fatalf("%s: gazelle:%s is %q. Make it on or off.", file.Path, enabledDirective, directive.Value)
			}
		}
	}
	return s
}

// lister returns a test of whether a rule's srcs, a list or a glob, hold a file.
func lister(r *rule.Rule) func(name string) bool {
	if glob, ok := rule.ParseGlobExpr(r.Attr("srcs")); ok {
		included, excluded := globs(glob.Patterns), globs(glob.Excludes)
		return func(name string) bool { return included.MatchString(name) && !excluded.MatchString(name) }
	}
	srcs := r.AttrStrings("srcs")
	return func(name string) bool { return slices.Contains(srcs, name) || slices.Contains(srcs, ":"+name) }
}

func globs(patterns []string) *regexp.Regexp {
	stars := strings.NewReplacer("\n", "|", `\*\*/`, "(.*/)?", `\*\*`, ".*", `\*`, "[^/]*")
	return regexp.MustCompile("^(" + stars.Replace(regexp.QuoteMeta(strings.Join(patterns, "\n"))) + ")$")
}
