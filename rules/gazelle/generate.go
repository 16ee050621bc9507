package gazelle

import (
	"log"
	"path"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/label"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	"github.com/bazelbuild/bazel-gazelle/language"
)

// The names are fixed, so that they never meet Go's, which follow the folder's.
const (
	libraryName = "js"
	filesName   = "js_files"
)

func tsconfigTarget(file string) target {
	return target{folderOf(file), strings.TrimSuffix(path.Base(file), ".json")}
}

// configTarget returns how a rule in a folder names a configuration file.
func configTarget(file, from string) string {
	if folderOf(file) == from {
		return localName(file)
	}
	return target{folderOf(file), sharedName(file)}.from(from)
}

func sharedName(file string) string { return strings.ReplaceAll(path.Base(file), ".", "_") }

// localName keeps a file's name that starts with @ from being read as a repository's.
func localName(file string) string {
	if name := path.Base(file); !strings.HasPrefix(name, "@") {
		return name
	}
	return ":" + path.Base(file)
}

func (t target) from(folder string) string {
	return label.New("", t.folder, t.name).Rel("", folder).String()
}

// GenerateRules gives a folder its part of the plan. The imports of each rule are the files whose needs are its deps.
func (j *javaScript) GenerateRules(args language.GenerateArgs) (result language.GenerateResult) {
	p, folder := j.planned(args.Config), args.Rel
	if _, enabled := p.folders[folder]; !enabled {
		return result
	}
	add := func(kind, name string, files []string) *rule.Rule {
		r := rule.NewRule(kind, name)
		if args.File == nil || !args.File.HasDefaultVisibility() {
			r.SetAttr("visibility", []string{"//visibility:public"})
		}
		result.Gen, result.Imports = append(result.Gen, r), append(result.Imports, files)
		return r
	}

	var srcs []string
	for _, file := range p.srcs[folder] {
		srcs = append(srcs, localName(file))
	}
	if members := p.members[folder]; members != nil {
		own, files := p.configured(folder), slices.Clone(p.srcs[folder])
		for _, member := range members[1:] {
			srcs, files = append(srcs, target{member, filesName}.from(folder)), append(files, p.srcs[member]...)
			if other := p.configured(member); other.TSConfig != own.TSConfig || other.PackageJSON != own.PackageJSON {
				log.Printf("//%s and //%s import each other, so they share a target, with the first one's tsconfig and package.json. Break the cycle to keep them apart.", folder, member)
			}
		}
		r := add("js_library", libraryName, files)
		r.SetAttr("srcs", srcs)
		if own.TSConfig != "" {
			r.SetAttr("tsconfig", tsconfigTarget(own.TSConfig).from(folder))
		}
		if own.PackageJSON != "" {
			r.SetAttr("package_json", configTarget(own.PackageJSON, folder))
		}
	} else if srcs != nil {
		add("js_files", filesName, nil).SetAttr("srcs", srcs)
	}
	for _, file := range p.tsconfigs[folder] {
		add("js_tsconfig", tsconfigTarget(file).name, []string{file}).SetAttr("src", localName(file))
	}
	for _, file := range p.shared[folder] {
		add("js_files", sharedName(file), nil).SetAttr("srcs", []string{localName(file)})
	}

	if args.File != nil {
		for _, old := range args.File.Rules {
			current := slices.ContainsFunc(result.Gen, func(r *rule.Rule) bool { return r.Name() == old.Name() })
			if !current && isStale(old, slices.Concat(args.RegularFiles, args.GenFiles)) {
				result.Empty = append(result.Empty, rule.NewRule(old.Kind(), old.Name()))
			}
		}
	}
	return result
}

// isStale reports whether a rule that the plan lacks is one that we wrote. A rule for a
// configuration file stays while that file does, since a handwritten target may use it.
func isStale(r *rule.Rule, files []string) bool {
	switch srcs, src := r.AttrStrings("srcs"), r.AttrString("src"); r.Kind() {
	case "js_library":
		return r.Name() == libraryName
	case "js_files":
		return r.Name() == filesName || len(srcs) == 1 && r.Name() == sharedName(srcs[0]) && !slices.Contains(files, srcs[0])
	case "js_tsconfig":
		return r.Name()+".json" == src && !slices.Contains(files, src)
	}
	return false
}
