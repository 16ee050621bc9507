package project

import (
	"maps"
	"slices"
	"strings"

	"rules_jsld/toolchain/diag"
)

// Host gives LoadTSConfig its files.
type Host interface {
	ReadFile(path string) ([]byte, error)
	// FindTSConfig returns the file that an "extends" in the file at from names.
	FindTSConfig(from, specifier string) (path string, ok bool)
}

// layers holds the compiler options and top-level fields of a tsconfig, each from the last file in
// its chain of "extends" that sets it.
type layers map[string]Value

// load adds the last file of chain, over those that it extends.
func (l layers) load(host Host, chain []string) error {
	file := chain[len(chain)-1]
	data, err := host.ReadFile(file)
	if err != nil {
		return diag.From(err, diag.Location{File: file})
	}
	root, err := parseJSONC(file, data)
	if err != nil {
		return err
	}
	fields := maps.Collect(root.Members())
	bases := slices.Collect(fields["extends"].Items())
	if extends := fields["extends"]; extends.IsSet() && extends.Kind() != Array {
		bases = []Value{extends}
	}
	for _, base := range bases {
		if err := l.extend(host, chain, base); err != nil {
			return err
		}
	}
	maps.Insert(l, fields["compilerOptions"].Members())
	for _, name := range []string{"files", "include", "exclude"} {
		if value, found := fields[name]; found {
			l[name] = value
		}
	}
	l["references"] = fields["references"] // The one field that is not inherited.
	return nil
}

func (l layers) extend(host Host, chain []string, base Value) error {
	if base.Text() == "" {
		return diag.Errorf(base.Location(), `"extends" must name a file or a package`).
			WithHint("Give it a string or an array of strings.")
	}
	file, found := host.FindTSConfig(chain[len(chain)-1], strings.ReplaceAll(base.Text(), `\`, "/"))
	if !found {
		return diag.Errorf(base.Location(), "cannot find the configuration %q", base.Text()).
			WithHint("Correct the path, or install the package that holds it.")
	}
	longer := append(slices.Clip(chain), file)
	if slices.Contains(chain, file) {
		return diag.Errorf(base.Location(), `"extends" goes in a circle: %s`, strings.Join(longer, " -> ")).
			WithHint(`Remove one of these "extends".`)
	}
	return l.load(host, longer)
}

// check refuses a value of the wrong type in an option that the bundler reads. Ignoring it would
// compile the project in a way that its author did not ask for.
func (l layers) check() error {
	for _, rule := range []struct {
		want  string
		kinds []Kind
		names string
	}{
		{"a string", []Kind{String}, "baseUrl importsNotUsedAsValues jsx jsxFactory jsxFragmentFactory jsxImportSource target"},
		{"true or false", []Kind{True, False}, "alwaysStrict emitDecoratorMetadata experimentalDecorators " +
			"preserveValueImports strict useDefineForClassFields verbatimModuleSyntax"},
		{"an object", []Kind{Object}, "paths"},
	} {
		for name := range strings.FieldsSeq(rule.names) {
			if value := l[name]; value.IsSet() && !slices.Contains(rule.kinds, value.Kind()) {
				return diag.Errorf(value.Location(), "%q has the wrong type", name).WithHint("Make it %s.", rule.want)
			}
		}
	}
	modes := []string{"preserve", "react", "react-jsx", "react-jsxdev", "react-native"}
	if jsx := l["jsx"]; jsx.IsSet() && !slices.Contains(modes, strings.ToLower(jsx.Text())) {
		return diag.Errorf(jsx.Location(), "%q is not a JSX mode", jsx.Text()).
			WithHint("Use one of: %s.", strings.Join(modes, ", "))
	}
	return nil
}
