package compile

import (
	"bytes"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/diag"
)

// target is what the oldest engine of a profile lacks.
type target struct {
	name     string
	js       es.JSFeature
	css      es.CSSFeature
	prefixes map[es.CSSD]es.CSSPrefix
}

var (
	targetPattern = regexp.MustCompile(`^([a-z]+)(\d+(?:\.\d+){0,2})$`)
	engines       = map[string]es.Engine{
		"es": es.EngineES, "chrome": es.EngineChrome, "deno": es.EngineDeno, "edge": es.EngineEdge,
		"firefox": es.EngineFirefox, "ios": es.EngineIOS, "node": es.EngineNode, "opera": es.EngineOpera,
		"safari": es.EngineSafari,
	}
)

func parseTarget(list []string) (target, error) {
	joined := strings.ToLower(strings.Join(list, ","))
	oldest := map[es.Engine]es.Semver{}
	for name := range strings.SplitSeq(joined, ",") {
		if name == "" || name == "esnext" {
			continue
		}
		match := targetPattern.FindStringSubmatch(strings.Replace(name, "es6", "es2015", 1))
		if match == nil {
			match = make([]string, 3)
		}
		engine, known := engines[match[1]]
		if !known {
			return target{}, diag.Errorf(diag.Location{}, "unknown target %q", name).WithHint(
				"Write esnext, or one of these followed by a version: %s.", strings.Join(slices.Sorted(maps.Keys(engines)), ", "))
		}
		var version es.Semver
		for part := range strings.SplitSeq(match[2], ".") {
			number, _ := strconv.Atoi(part)
			version.Parts = append(version.Parts, number)
		}
		if other, seen := oldest[engine]; !seen || es.CompareSemver(version, other) < 0 {
			oldest[engine] = version
		}
	}
	if len(oldest) == 0 {
		return target{}, nil
	}
	js := es.UnsupportedJSFeatures(oldest)
	if js.Has(es.EngineConstAndLet | es.EngineClass | es.EngineDestructuring) {
		return target{}, diag.Errorf(diag.Location{}, "the target %q is older than ES2015", joined).
			WithHint("Choose es2015 or later.")
	}
	// Module syntax is the link's business, and it follows the format.
	js &^= es.EngineDynamicImport | es.EngineImportMeta | es.EngineExportStarAs | es.EngineArbitraryModuleNamespaceNames |
		es.EngineImportAssertions | es.EngineImportAttributes
	return target{joined, js, es.UnsupportedCSSFeatures(oldest), es.CSSPrefixData(oldest)}, nil
}

func parseDefines(defines map[string]string) (*es.ProcessedDefines, error) {
	var list []es.DefineData
	for _, key := range slices.Sorted(maps.Keys(defines)) {
		parts := strings.Split(key, ".")
		if slices.ContainsFunc(parts, func(part string) bool { return !es.IsIdentifier(part) }) {
			return nil, diag.Errorf(diag.Location{}, "cannot define %q", key).
				WithHint("A key is a name or a dotted path, such as process.env.NODE_ENV.")
		}
		value, _ := es.ParseDefineExpr(defines[key])
		if value.Constant == nil && value.Parts == nil {
			var compact bytes.Buffer
			if json.Compact(&compact, []byte(defines[key])) != nil {
				return nil, diag.Errorf(diag.Location{}, "the value of the define %s is neither JSON nor a name: %s", key, defines[key]).
					WithHint(`A string needs its quotes, which a shell may have removed: %s='"text"'.`, key)
			}
			// One node serves every file, so it must have no children for the parser to change.
			// A regular expression is such a node: an object without side effects, printed as written.
			value.Constant = &es.ERegExp{Value: "(" + compact.String() + ")"}
		}
		list = append(list, es.DefineData{KeyParts: parts, DefineExpr: &value})
	}
	processed := es.ProcessDefines(list)
	return &processed, nil
}
