package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rules_jsld/toolchain/diag"
)

// Budget is how large a bundle may be. Its sizes are as ParseSize reads them.
type Budget struct {
	Total      string   // of all files but source maps; empty for no limit
	FirstLoads []string // each ENTRY=SIZE
	Gzip       bool
}

// Check returns a line for each limit that is met, and for each other an error that names the largest modules.
func (r *Report) Check(budget Budget) (met string, problems diag.List) {
	check := func(what string, files []File, most string) {
		size, unit := 0, ""
		for _, file := range files {
			if budget.Gzip {
				size, unit = size+file.Gzip, " gzipped"
			} else {
				size += file.Bytes
			}
		}
		switch limit, err := ParseSize(most); {
		case err != nil:
			problems = append(problems, diag.From(err, diag.Location{}))
		case size <= limit:
			met += fmt.Sprintf("ok: %s is %s%s, within its budget of %s\n", what, Size(size), unit, most)
		default:
			problems = append(problems, diag.Errorf(diag.Location{}, "%s is %s%s, which is %s over its budget of %s", what, Size(size), unit, Size(size-limit), most).
				WithHint("Raise the budget, or make these smaller or lazy. Their sizes are before compression.%s", r.largest(files)))
		}
	}
	if budget.Total != "" {
		check(r.Name, r.Files, budget.Total)
	}
	var names []string
	for _, entry := range r.Entries {
		names = append(names, entry.Name)
	}
	for _, limit := range budget.FirstLoads {
		name, most, _ := strings.Cut(limit, "=")
		at := slices.Index(names, name)
		if at < 0 {
			problems = append(problems, diag.Errorf(diag.Location{}, "%s has no entry named %q", r.Name, name).WithHint("Name one of: %s.", strings.Join(names, ", ")))
			continue
		}
		var files []File
		for _, index := range r.Entries[at].Files {
			files = append(files, r.Files[index])
		}
		check("the first load of "+name, files, most)
	}
	return met, problems
}

func (r *Report) largest(files []File) (lines string) {
	const most = 10
	sizes := map[string]int{}
	for _, file := range files {
		for _, share := range file.Shares {
			sizes[r.Modules[share.Module].Path] += share.Bytes
		}
	}
	paths := slices.SortedFunc(maps.Keys(sizes), func(a, b string) int { return cmp.Or(sizes[b]-sizes[a], strings.Compare(a, b)) })
	for _, path := range paths[:min(most, len(paths))] {
		lines += fmt.Sprintf("\n%9s  %s", Size(sizes[path]), path)
	}
	return lines
}
