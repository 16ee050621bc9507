package resolve

import (
	"slices"

	"rules_jsld/toolchain/project"
)

// Settings returns how a file compiles, from the nearest package.json and its tsconfig.
func (r *Resolver) Settings(file string) (project.Settings, error) {
	var settings project.Settings
	in := r.folderOf(file)
	config, err := r.tsconfigFor(file, in)
	if err != nil {
		return settings, err
	}
	if config != nil {
		settings = config.Settings
	}
	p, err := r.scope(in)
	if p != nil {
		settings.Type = p.Type
	}
	return settings, err
}

// LoadTSConfig returns the tsconfig at a path, merged with the files that it extends.
func (r *Resolver) LoadTSConfig(file string) (*project.TSConfig, error) {
	return r.tsconfigs.get(file, func() (*project.TSConfig, error) { return project.LoadTSConfig(tsconfigHost{r}, file) })
}

// tsconfigFor returns the tsconfig that applies to a file in a folder, or nil.
func (r *Resolver) tsconfigFor(file string, in *folder) (config *project.TSConfig, err error) {
	if r.config.TSConfig == nil {
		config, err = r.nearestTSConfig(in)
	} else if given := r.config.TSConfig(file); given != "" {
		config, err = r.LoadTSConfig(given)
	}
	if err != nil || config == nil || len(config.References) == 0 {
		return config, err
	}
	if owner, err := r.owner(config, file, nil); owner != nil || err != nil {
		return owner, err
	}
	return config, nil
}

func (r *Resolver) nearestTSConfig(f *folder) (*project.TSConfig, error) {
	if f == nil || f.installed {
		return nil, nil
	}
	return f.tsconfig.get(func() (*project.TSConfig, error) {
		for _, name := range []string{"tsconfig.json", "jsconfig.json"} {
			if file := r.fileIn(f, name); file != nil {
				return r.LoadTSConfig(file.path)
			}
		}
		return r.nearestTSConfig(f.up())
	})
}

// owner returns the first project that includes a file, among config and those it refers to, or nil.
// A solution-style tsconfig.json includes nothing itself, and keeps its options in such projects.
func (r *Resolver) owner(config *project.TSConfig, file string, chain []string) (*project.TSConfig, error) {
	if config.Includes(file) {
		return config, nil
	}
	chain = append(chain, config.Path)
	for _, reference := range config.References {
		// A project that is not checked out, or not declared to Bazel, has none of the files.
		if slices.Contains(chain, reference) || r.exactFile(r.root, reference) == nil {
			continue
		}
		other, err := r.LoadTSConfig(reference)
		if err == nil {
			other, err = r.owner(other, file, chain)
		}
		if other != nil || err != nil {
			return other, err
		}
	}
	return nil, nil
}

// viaTSConfig returns the file that "paths" or "baseUrl" gives for a specifier, or nil.
func (r *Resolver) viaTSConfig(q request, specifier string) (*entry, error) {
	config, err := r.tsconfigFor(q.importer, q.from)
	if err != nil || config == nil {
		return nil, err
	}
	for _, candidate := range config.MapPath(specifier) {
		if file, err := r.probe(r.root, candidate, q.mode); err != nil || file != nil && !IsDeclaration(file.path) {
			return file, err
		}
	}
	if config.BaseURL == "" {
		return nil, nil
	}
	return r.probe(r.folderAt(config.BaseURL), specifier, q.mode)
}

var declarations = []wildcard{newWildcard("*.d.ts"), newWildcard("*.d.mts"), newWildcard("*.d.cts")}

// IsDeclaration reports whether a file has only types, for code that is somewhere else.
func IsDeclaration(file string) bool { return matchAny(declarations, file) }

// tsconfigHost lets package project follow "extends".
type tsconfigHost struct{ r *Resolver }

func (h tsconfigHost) ReadFile(file string) ([]byte, error) { return h.r.fs.ReadFile(file) }

func (h tsconfigHost) FindTSConfig(from, specifier string) (string, bool) {
	q := request{from, h.r.folderOf(from), tsconfigMode}
	var file *entry
	if isRelative(specifier) {
		file = h.r.fileOrIndex(q.from, specifier, q.mode)
	} else {
		file, _ = h.r.inPackage(q, specifier)
	}
	if file == nil {
		return "", false
	}
	return file.path, true
}
