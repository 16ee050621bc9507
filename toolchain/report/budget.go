package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Budget is how large a bundle may be, in bytes.
type Budget struct {
	Total     int            // of all files but source maps; 0 for no limit
	FirstLoad map[string]int // by entry
	Gzip      bool
}

// Check returns a line for each limit, with the largest modules behind any that is passed.
func (r *Report) Check(budget Budget) (text string, passed bool) {
	var out strings.Builder
	passed = true
	check := func(what string, files []File, limit int) {
		size, unit := 0, map[bool]string{true: " gzipped"}[budget.Gzip]
		for _, file := range files {
			size += map[bool]int{false: file.Bytes, true: file.Gzip}[budget.Gzip]
		}
		if size <= limit {
			fmt.Fprintf(&out, "%s is %d bytes%s, within its budget of %d.\n", what, size, unit, limit)
			return
		}
		passed = false
		fmt.Fprintf(&out, "%s is %d bytes%s, which is %d over its budget of %d. Its largest modules, before compression:\n%s",
			what, size, unit, size-limit, limit, r.largest(files))
	}
	if budget.Total > 0 {
		check(r.Name, r.Files, budget.Total)
	}
	for _, name := range slices.Sorted(maps.Keys(budget.FirstLoad)) {
		var names []string
		var files []File
		for _, entry := range r.Entries {
			if names = append(names, entry.Name); entry.Name == name {
				for _, index := range entry.Files {
					files = append(files, r.Files[index])
				}
			}
		}
		if !slices.Contains(names, name) {
			fmt.Fprintf(&out, "%s has no entry named %q. Name one of: %s.\n", r.Name, name, strings.Join(names, ", "))
			passed = false
			continue
		}
		check("The first load of "+name, files, budget.FirstLoad[name])
	}
	return out.String(), passed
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
		lines += fmt.Sprintf("  %9s  %s\n", Size(sizes[path]), path)
	}
	return lines
}
