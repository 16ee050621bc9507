package main

import (
	"fmt"
	"strconv"
	"strings"

	"rules_jsld/toolchain/options"
)

var attributeTypes = map[string]string{
	"bool": "bool", "int": "int", "string": "string", "list": "string_list", "key=value": "string_dict",
}

// writeOptions writes a dict of attributes for each action's share of the options.
func writeOptions(path string) error {
	var out strings.Builder
	out.WriteString(`"""The options of js_bundle and js_devserver. Do not edit: ` + "`make generate`" + ` writes this from toolchain/options."""` + "\n")
	for _, table := range []struct {
		name   string
		groups []any
	}{
		{"PROFILE_OPTIONS", []any{&options.Profile{}}},
		{"RUNTIME_OPTIONS", []any{&options.Runtime{}}},
		{"LINK_OPTIONS", []any{&options.Resolve{}, &options.Link{}}},
		{"SERVE_OPTIONS", []any{&options.Serve{}}},
	} {
		fmt.Fprintf(&out, "\n%s = {\n", table.name)
		for _, group := range table.groups {
			for _, option := range options.Of(group) {
				fmt.Fprintf(&out, "%q: %s,\n", attributeName(option), attribute(option))
			}
		}
		out.WriteString("}\n")
	}
	out.WriteString("\n# The defaults that are not empty, false or zero.\nDEFAULTS = {\n")
	for _, option := range append(options.Of(&options.Bundle{}), options.Of(&options.Serve{})...) {
		if option.Default != "" {
			fmt.Fprintf(&out, "%q: %s,\n", attributeName(option), literal(option.Type(), option.Default))
		}
	}
	out.WriteString("}\n")
	return writeStarlark(path, out.String())
}

func attributeName(option options.Option) string { return strings.ReplaceAll(option.Flag, "-", "_") }

func attribute(option options.Option) string {
	help, arguments := option.Help, ""
	if option.Default != "" {
		arguments += "default = " + literal(option.Type(), option.Default) + ",\n"
	}
	if option.Values != nil && option.Type() == "string" {
		quoted := make([]string, len(option.Values))
		for i, value := range option.Values {
			quoted[i] = strconv.Quote(value)
		}
		arguments += "values = [" + strings.Join(quoted, ", ") + "],\n"
	} else if option.Values != nil {
		help += " Values: " + strings.Join(option.Values, ", ") + "."
	}
	return fmt.Sprintf("attr.%s(\ndoc = %q,\n%s)", attributeTypes[option.Type()], help, arguments)
}

// literal spells a flag's default in Starlark.
func literal(kind, text string) string {
	switch kind {
	case "bool":
		return strings.ToUpper(text[:1]) + text[1:]
	case "int":
		return text
	case "list":
		return "[" + strconv.Quote(text) + "]"
	}
	return strconv.Quote(text)
}
