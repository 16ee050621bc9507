package lockfiles_test

import (
	"fmt"
	"io/fs"
	"strings"
	"unicode"

	"go.starlark.net/syntax"
)

// checkBuildFile objects to all but the fixed head and our own targets, with literal values and legal labels.
func checkBuildFile(contents string) error {
	file, err := (&syntax.FileOptions{}).Parse("BUILD.bazel", contents, 0)
	if err != nil {
		return err
	}
	const head = 2 // load and package
	for _, statement := range file.Stmts[head:] {
		syntax.Walk(statement, func(node syntax.Node) bool {
			switch node := node.(type) {
			case nil, *syntax.ExprStmt, *syntax.Ident, *syntax.ListExpr, *syntax.DictExpr, *syntax.DictEntry:
			case *syntax.CallExpr:
				if rule, _ := node.Fn.(*syntax.Ident); rule == nil || rule.Name != "alias" && !strings.HasPrefix(rule.Name, "npm_") {
					err = fmt.Errorf("an unknown function is called in:\n%s", contents)
				}
			case *syntax.Literal:
				if strings.ContainsFunc(fmt.Sprint(node.Value), func(r rune) bool { return r < ' ' }) {
					err = fmt.Errorf("%s holds a control character, which Bazel writes as an escape that it cannot read", node.Raw)
				}
			case *syntax.BinaryExpr:
				if node.Op != syntax.EQ {
					err = fmt.Errorf("there is an operator in:\n%s", contents)
				} else if problem := checkAttribute(node.X.(*syntax.Ident).Name, node.Y); problem != nil {
					err = problem
				}
			default:
				err = fmt.Errorf("there is a %T in:\n%s", node, contents)
			}
			return err == nil
		})
	}
	return err
}

func checkAttribute(name string, value syntax.Expr) (err error) {
	legal := map[string]func(string) bool{
		"name": legalName, "package_name": legalName, "actual": legalLabel, "tarball": legalLabel, "instances": legalLabel, "patches": legalLabel,
	}[name]
	syntax.Walk(value, func(node syntax.Node) bool {
		if literal, isLiteral := node.(*syntax.Literal); isLiteral && legal != nil && !legal(fmt.Sprint(literal.Value)) {
			err = fmt.Errorf("%s is not legal in %s", literal.Raw, name)
		}
		return true
	})
	return err
}

func legalName(name string) bool {
	return name != "." && fs.ValidPath(strings.ToValidUTF8(name, "?")) &&
		!strings.ContainsFunc(name, func(r rune) bool { return r == ':' || r == '\\' || r <= unicode.MaxASCII && unicode.IsControl(r) })
}

func legalLabel(label string) bool {
	if !strings.HasPrefix(label, "@") && !strings.HasPrefix(label, "//") {
		return legalName(label)
	}
	_, rest, _ := strings.Cut(label, "//")
	folder, name, _ := strings.Cut(rest, ":")
	return (folder == "" || legalName(folder)) && legalName(name)
}
