package link

import (
	"cmp"
	"maps"
	"slices"

	"rules_jsld/toolchain/compile"
	"rules_jsld/toolchain/diag"
)

// applyLevels drops repeats and silenced warnings, and makes errors of those that are asked for.
func applyLevels(all diag.List, levels map[string]string) diag.List {
	list, seen := checkWarningNames(levels), map[diag.Diagnostic]bool{}
	for _, d := range all {
		level := cmp.Or(levels[d.Name], levels["all"])
		if seen[d] || d.Severity == diag.Warning && level == "off" {
			continue
		}
		if seen[d] = true; level == "error" {
			d.Severity = diag.Error
		}
		list = append(list, d)
	}
	return list
}

// warningNames are those of loading and of both links.
var warningNames = []string{
	"missing-url", "missing-require", "import-is-undefined", "shimmed-export", "external-order", "missing-global", "no-react-refresh",
}

// checkWarningNames warns of each level that is set for no warning. No level applies to this one,
// since all=off would hide the mistake and all=error would fail a sound build.
func checkWarningNames(levels map[string]string) (list diag.List) {
	if len(levels) == 0 {
		return nil
	}
	known := slices.Concat([]string{"all"}, warningNames, compile.WarningNames())
	for _, name := range slices.Sorted(maps.Keys(levels)) {
		if slices.Contains(known, name) {
			continue
		}
		problem := diag.Warnf("", diag.Location{}, "no warning is named %q, so its level does nothing", name).
			WithHint("Use the name in brackets at the end of a warning, or all.")
		if near := diag.Nearest(name, known); near != "" {
			problem = problem.WithHint("Did you mean %q?", near)
		}
		list = append(list, problem)
	}
	return list
}
