package project

import (
	"path"
	"slices"
	"strings"

	"rules_jsld/toolchain/diag"
)

// TSConfig is a tsconfig.json or jsconfig.json, merged with the files that it extends.
// Its paths are relative to the same root as its own Path.
type TSConfig struct {
	Path       string
	Settings   Settings // without Type
	BaseURL    string   // "" if there is none
	References []string // the files of the projects that it refers to

	paths                   []mapping // in the order to try them
	files, include, exclude globs
}

// mapping is one member of "paths".
type mapping struct {
	prefix, suffix string
	wild           bool
	targets        []string
}

// LoadTSConfig reads the configuration at a path.
func LoadTSConfig(host Host, file string) (*TSConfig, error) {
	fields := layers{}
	if err := fields.load(host, []string{file}); err != nil {
		return nil, err
	}
	if err := fields.check(); err != nil {
		return nil, err
	}
	c := &TSConfig{Path: file, Settings: fields.settings()}
	if baseURL := fields["baseUrl"]; baseURL.IsSet() {
		c.BaseURL = c.locate(baseURL, "")
	}
	c.readScope(fields)
	return c, c.readPaths(fields["paths"])
}

func (l layers) settings() Settings {
	on := func(name string) bool { return l[name].Kind() == True }
	word := func(name string) string { return strings.ToLower(l[name].Text()) }
	onOr := func(name string, fallback bool) bool { return on(name) || !l[name].IsSet() && fallback }

	target := word("target")
	nativeFields := target == "" || !slices.Contains([]string{"es3", "es5", "es6"}, target) && target >= "es2022"
	return Settings{
		JSX:                    word("jsx"),
		JSXFactory:             l["jsxFactory"].Text(),
		JSXFragmentFactory:     l["jsxFragmentFactory"].Text(),
		JSXImportSource:        l["jsxImportSource"].Text(),
		ExperimentalDecorators: on("experimentalDecorators"),
		EmitDecoratorMetadata:  on("emitDecoratorMetadata"),
		VerbatimModuleSyntax:   on("verbatimModuleSyntax"),
		PreserveValueImports:   on("preserveValueImports"),
		KeepUnusedImports:      slices.Contains([]string{"preserve", "error"}, word("importsNotUsedAsValues")),
		AlwaysStrict:           onOr("alwaysStrict", on("strict")),
		AssignClassFields:      !onOr("useDefineForClassFields", nativeFields),
	}
}

// locate returns the path that a string means. It starts from base, or without one from the folder
// of the file that holds the string. ${configDir} is the folder of the file that extends the others.
func (c *TSConfig) locate(v Value, base string) string {
	text := strings.ReplaceAll(v.Text(), `\`, "/")
	if rest, found := strings.CutPrefix(text, "${configDir}"); found {
		return path.Join(path.Dir(c.Path), rest)
	}
	if base == "" {
		base = path.Dir(v.file.path)
	}
	return path.Join(base, text)
}

func (c *TSConfig) readPaths(paths Value) error {
	for pattern, targets := range paths.Members() {
		if targets.Kind() != Array || strings.Count(pattern, "*") > 1 {
			return diag.Errorf(targets.Location(), "%q in \"paths\" must have at most one * and an array of paths", pattern).
				WithHint(`Write it like "@/*": ["./src/*"].`)
		}
		var m mapping
		m.prefix, m.suffix, m.wild = strings.Cut(pattern, "*")
		for target := range targets.Items() {
			m.targets = append(m.targets, c.locate(target, c.BaseURL))
		}
		c.paths = append(c.paths, m)
	}
	// TypeScript takes an exact name, or else the first of the patterns with the longest prefix.
	slices.SortStableFunc(c.paths, func(a, b mapping) int {
		switch {
		case a.wild == b.wild:
			return len(b.prefix) - len(a.prefix)
		case a.wild:
			return 1
		}
		return -1
	})
	return nil
}

// MapPath returns the paths that "paths" gives for a specifier, in the order to try them.
func (c *TSConfig) MapPath(specifier string) []string {
	for _, m := range c.paths {
		rest, starts := strings.CutPrefix(specifier, m.prefix)
		middle, ends := strings.CutSuffix(rest, m.suffix)
		if starts && ends && (m.wild || middle == "") {
			paths := make([]string, len(m.targets))
			for i, target := range m.targets {
				paths[i] = strings.Replace(target, "*", middle, 1)
			}
			return paths
		}
	}
	return nil
}

// readScope reads which files belong to the project, and which other projects it refers to.
func (c *TSConfig) readScope(fields layers) {
	read := func(set *globs, name string) {
		for item := range fields[name].Items() {
			pattern := c.locate(item, "")
			set.add(pattern)
			set.add(path.Join(pattern, "**"))
		}
	}
	read(&c.files, "files")
	read(&c.include, "include")
	read(&c.exclude, "exclude")
	if !fields["files"].IsSet() && !fields["include"].IsSet() {
		c.include.add(path.Join(path.Dir(c.Path), "**"))
	}
	for reference := range fields["references"].Items() {
		for key, value := range reference.Members() {
			if key != "path" {
				continue
			}
			file := c.locate(value, "")
			if path.Ext(file) != ".json" {
				file = path.Join(file, "tsconfig.json")
			}
			c.References = append(c.References, file)
		}
	}
}

// Includes reports whether "files", "include" and "exclude" put a file in the project.
func (c *TSConfig) Includes(file string) bool {
	return c.files.match(file) || c.include.match(file) && !c.exclude.match(file)
}
