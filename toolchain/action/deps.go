package action

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/project"
	"rules_jsld/toolchain/resolve"
)

// nameTargets gives each target that offers a package the name in its package.json, if it has no other.
func nameTargets(targets []*target, read func(path string) ([]byte, error)) error {
	for _, t := range targets {
		if t.Root == "" || t.Name != "" {
			continue
		}
		switch own, err := readPackage(read, path.Join(t.Root, "package.json")); {
		case err == nil:
			t.Name = own.Name
		case !errors.Is(err, fs.ErrNotExist):
			return err
		}
		if t.Name == "" && t.Mount != "" {
			return diag.Errorf(diag.Location{File: t.Root}, "the package %s has no name to be imported by", t.Label).
				WithHint("Set its package_name, or give it a package.json with a name.")
		}
	}
	return nil
}

// connect tells each named target what its direct dependencies let it import.
func connect(targets []*target) error {
	byLabel := map[string]*target{}
	for _, t := range targets {
		byLabel[t.Label] = t
	}
	for _, t := range targets {
		if t.Packages == nil {
			t.Packages = map[string]string{}
		}
		t.direct = map[string]bool{t.Label: true}
		for _, label := range t.Deps {
			t.direct[label] = true
			dep := byLabel[label]
			if dep == nil || dep.Name == "" {
				continue
			}
			if other, taken := t.Packages[dep.Name]; taken && other != dep.Root {
				return diag.Errorf(diag.Location{}, "%s depends on two packages named %q, in %s and %s", t.Label, dep.Name, other, dep.Root).
					WithHint("Remove one from its deps, or give one another package_name.")
			}
			t.Packages[dep.Name] = dep.Root
			t.direct[dep.Root] = true
		}
	}
	return nil
}

// bundle returns the js_bundle's own target, which comes after its dependencies.
func (h *host) bundle() *target { return h.targets[len(h.targets)-1] }

// findPackage returns the folder of the package that a file means by a name. An alias is the
// bundle's idea, so it is the bundle that depends on what the alias names.
func (h *host) findPackage(importer, name string) (string, bool) {
	if _, configures := h.configs[importer]; configures {
		folder, found := h.extendable()[name]
		return folder, found
	}
	folder, found := h.owner(importer).Packages[name]
	for _, replacement := range h.aliases {
		if !found && (replacement == name || strings.HasPrefix(replacement, name+"/")) {
			folder, found = h.bundle().Packages[name]
		}
	}
	return folder, found
}

// Resolve holds a target's own sources to its direct dependencies.
func (h *host) Resolve(importer, specifier string, kind object.ImportKind) (resolve.Result, error) {
	result, err := h.Resolver.Resolve(importer, specifier, kind)
	if err == nil && result.Kind == resolve.File {
		err = h.checkDirect(importer, specifier, result.Path)
	}
	if err != nil {
		return resolve.Result{}, err
	}
	return result, nil
}

// Glob does the same for each file that a computed import can name.
func (h *host) Glob(importer, pattern string) ([]resolve.Match, error) {
	matches, err := h.Resolver.Glob(importer, pattern)
	for _, match := range matches {
		if err == nil && match.Kind == resolve.File {
			err = h.checkDirect(importer, match.Specifier, match.Path)
		}
	}
	if err != nil {
		return nil, err
	}
	return matches, nil
}

func (h *host) checkDirect(importer, specifier, file string) error {
	from, to := h.owner(importer), h.owner(file)
	if from == to || !from.strict() || to == &nobody || h.mayImport(from, file) || h.Aliased(specifier) && h.mayImport(h.bundle(), file) {
		return nil
	}
	problem := diag.Errorf(diag.Location{}, "%q is in %s, which is not a direct dependency of %s", specifier, cmp.Or(to.Mount, to.Label), from.Label)
	if to.Mount == "" || to.Foreign {
		return problem.WithHint("Run: %s", addDep(to.Label, from))
	}
	return problem.WithHint("%s", h.advise(from, func(t *target) bool { return t.Root == to.Mount }, project.InstalledName(to.Mount)))
}

// strict reports whether the target's deps are the user's to correct.
func (t *target) strict() bool { return t != &nobody && t.Mount == "" && !t.Foreign }

func (h *host) mayImport(from *target, file string) bool {
	provides := func(t *target) bool { return from.direct[t.Label] || from.direct[t.Mount] }
	return provides(h.owner(file)) || slices.ContainsFunc(h.otherOwners[file], provides)
}

// missingPackage is the remedy for a name that no direct dependency has.
func (h *host) missingPackage(importer, name string) string {
	from := h.owner(importer)
	if !from.strict() {
		return "Make it a dependency of the package that has this file, or list it in external."
	}
	return h.advise(from, func(t *target) bool { return t.Name == name }, name)
}

// advise names the target to depend on. One that is not in the bundle is unknown to the link, so
// the advice is then the label that the npm extension would give it.
func (h *host) advise(from *target, offers func(*target) bool, name string) string {
	repository := "@npm"
	for _, t := range h.targets {
		if offers(t) {
			return "Run: " + addDep(cmp.Or(t.KnownAs, t.Label), from)
		}
		if t.KnownAs != "" {
			repository, _, _ = strings.Cut(t.KnownAs, "//")
		}
	}
	return "Add its target to deps, or list it in external. If it is in package.json, run: " + addDep(repository+"//"+name, from)
}

// addDep returns the command that adds a dependency, quoted for a shell.
func addDep(dep string, to *target) string {
	quote := func(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }
	return "buildozer " + quote("add deps "+strings.ReplaceAll(dep, " ", `\ `)) + " " + quote(to.Label)
}
