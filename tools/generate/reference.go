package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/bazelbuild/buildtools/build"
)

const referenceHead = "<!-- `make generate` writes this file from the docstrings in rules/. -->\n\n# Rule reference\n"

// writeReference documents what the public .bzl files export. It reads their syntax, since Stardoc
// needs a Java toolchain and a dozen more modules.
func writeReference(out string, files ...string) error {
	var text strings.Builder
	text.WriteString(referenceHead)
	for _, name := range files {
		file, err := parseStarlark(name)
		if err != nil {
			return err
		}
		for _, statement := range file.Stmt {
			if assignment, ok := statement.(*build.AssignExpr); ok {
				symbol := build.FormatString(assignment.LHS)
				fmt.Fprintf(&text, "\n## %s\n\n`load(\"@rules_jsld//%s:%s\", %q)`\n", symbol, path.Dir(name), path.Base(name), symbol)
				if err := describe(&text, symbol, value{file, assignment.RHS}); err != nil {
					return fmt.Errorf("%s: %s: %w", name, symbol, err)
				}
			}
		}
	}
	page := strings.ReplaceAll(text.String(), "`load(\"@rules_jsld//rules:extensions.bzl\"", "`use_extension(\"@rules_jsld//rules:extensions.bzl\"")
	return writeFile(out, []byte(page))
}

func parseStarlark(name string) (*build.File, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return build.ParseBzl(name, data)
}

// value is an expression, with the file that gives its names their meaning.
type value struct {
	file *build.File
	expr build.Expr
}

// follow replaces a name with its definition, through any loads.
func (v value) follow() (value, error) {
	name, isName := v.expr.(*build.Ident)
	if !isName {
		return v, nil
	}
	for _, statement := range v.file.Stmt {
		switch s := statement.(type) {
		case *build.DefStmt:
			if s.Name == name.Name {
				return value{v.file, s}, nil
			}
		case *build.AssignExpr:
			if build.FormatString(s.LHS) == name.Name {
				return value{v.file, s.RHS}.follow()
			}
		case *build.LoadStmt:
			if i := slices.IndexFunc(s.To, func(to *build.Ident) bool { return to.Name == name.Name }); i >= 0 {
				folder, base, _ := strings.Cut(strings.TrimPrefix(s.Module.Value, "//"), ":")
				file, err := parseStarlark(path.Join(cmp.Or(folder, path.Dir(v.file.Path)), base))
				if err != nil {
					return v, err
				}
				return value{file, s.From[i]}.follow()
			}
		}
	}
	return v, fmt.Errorf("%s does not define %s", v.file.Path, name.Name)
}

// entries calls each for the items of a dict, or of a union of dicts.
func (v value) entries(each func(key string, item value) error) error {
	v, err := v.follow()
	switch e := v.expr.(type) {
	case *build.BinaryExpr:
		return cmp.Or(value{v.file, e.X}.entries(each), value{v.file, e.Y}.entries(each))
	case *build.DictExpr:
		for _, item := range e.List {
			err = cmp.Or(err, each(stringOf(item.Key), value{v.file, item.Value}))
		}
	}
	return err
}

func stringOf(expr build.Expr) string {
	if text, ok := expr.(*build.StringExpr); ok {
		return text.Value
	}
	return ""
}

func describe(text *strings.Builder, name string, v value) error {
	v, err := v.follow()
	if err != nil {
		return err
	}
	if macro, ok := v.expr.(*build.DefStmt); ok {
		fmt.Fprintf(text, "\n%s\n", docstring(stringOf(macro.Body[0])))
		// A macro named NAME_macro wraps the rule NAME, and takes that rule's attributes.
		if macro.Name == name+"_macro" {
			return describe(text, name, value{v.file, &build.Ident{Name: name}})
		}
		return nil
	}
	call, ok := v.expr.(*build.CallExpr)
	if !ok {
		return errors.New("it is not a rule, a macro, a provider or an extension")
	}
	arguments := build.NewRule(call)
	if doc := cmp.Or(arguments.AttrString("doc"), stringOf(call.List[0])); doc != "" {
		fmt.Fprintf(text, "\n%s\n", doc)
	}
	if arguments.Attr("attrs") != nil {
		text.WriteString("\n| Attribute | Type | Default | Meaning |\n| --- | --- | --- | --- |\n")
	} else if arguments.Attr("fields") != nil {
		text.WriteString("\n| Field | Holds |\n| --- | --- |\n")
	}
	return cmp.Or(
		value{v.file, arguments.Attr("attrs")}.entries(func(key string, item value) error { return describeAttribute(text, key, item.expr) }),
		value{v.file, arguments.Attr("fields")}.entries(func(key string, item value) error {
			_, err := fmt.Fprintf(text, "| `%s` | %s |\n", key, cell(stringOf(item.expr)))
			return err
		}),
		value{v.file, arguments.Attr("tag_classes")}.entries(func(key string, item value) error {
			fmt.Fprintf(text, "\n### %s.%s\n", name, key)
			return describe(text, key, item)
		}),
	)
}

func describeAttribute(text *strings.Builder, name string, expr build.Expr) error {
	if strings.HasPrefix(name, "_") {
		return nil
	}
	call, ok := expr.(*build.CallExpr)
	if !ok || build.NewRule(call).AttrString("doc") == "" {
		return fmt.Errorf("give the attribute %s a doc", name)
	}
	attribute := build.NewRule(call)
	fallback, doc := "", attribute.AttrString("doc")
	if attribute.AttrLiteral("mandatory") == "True" {
		fallback = "required"
	} else if given := attribute.Attr("default"); given != nil {
		fallback = "`" + strings.Join(strings.Fields(build.FormatString(given)), " ") + "`"
	}
	if values := slices.DeleteFunc(attribute.AttrStrings("values"), func(v string) bool { return v == "" }); len(values) > 0 {
		doc += " One of `" + strings.Join(values, "`, `") + "`."
	}
	kind := strings.ReplaceAll(strings.TrimPrefix(attribute.Kind(), "attr."), "_", " ")
	fmt.Fprintf(text, "| `%s` | %s | %s | %s |\n", name, kind, fallback, cell(doc))
	return nil
}

// cell keeps text from being read as a table's bar, as emphasis or as HTML, outside its code spans.
func cell(text string) string {
	pieces := strings.Split(strings.ReplaceAll(text, "|", `\|`), "`")
	for i := 0; i < len(pieces); i += 2 {
		pieces[i] = strings.NewReplacer("<", "&lt;", "*", `\*`, "__", `\_\_`).Replace(pieces[i])
	}
	return strings.Join(pieces, "`")
}

// docstring turns the Args section of a macro's docstring into a list.
func docstring(text string) string {
	prose, args, _ := strings.Cut(text, "Args:\n")
	prose = strings.TrimSpace(strings.ReplaceAll(prose, "\n    ", "\n"))
	if args != "" {
		prose += "\n"
	}
	for line := range strings.Lines(strings.TrimRight(args, " \n")) {
		name, meaning, _ := strings.Cut(strings.TrimSpace(line), ": ")
		prose += fmt.Sprintf("\n- `%s`: %s", name, meaning)
	}
	return prose
}
