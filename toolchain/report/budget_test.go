package report

import (
	"strings"
	"testing"
)

func TestBudget(t *testing.T) {
	r := &Report{
		Name:    "app",
		Modules: []Module{{Path: "small.js"}, {Path: "large.js"}, {Path: "lazy.js"}},
		Files:   []File{{"main.js", 1024, 400, []Share{{0, 24}, {1, 1000}}}, {"chunk.js", 2000, 600, []Share{{2, 2000}}}},
		Entries: []Entry{{"main", []int{0}}},
	}
	for _, c := range []struct {
		budget Budget
		want   string // in the error, if there is to be one
	}{
		{Budget{Total: "3024", FirstLoads: []string{"main=1KiB"}}, ""},
		{Budget{Total: "1 kB", Gzip: true}, ""},
		{Budget{Total: "999 B", Gzip: true}, "app is 1.0 kB gzipped, which is 1 B over"},
		{Budget{Total: "0.003 MB"}, "2.0 kB  lazy.js\n     1.0 kB  large.js"},
		{Budget{FirstLoads: []string{"main=1 kB"}}, "compression.\n     1.0 kB  large.js\n       24 B  small.js\n"},
		{Budget{FirstLoads: []string{"mian=1 kB"}}, "Name one of: main."},
		{Budget{Total: "3 miles"}, "is not a size"},
		{Budget{Total: "-1"}, "is not a size"},
	} {
		if _, problems := r.Check(c.budget); problems.Failed() != (c.want != "") || !strings.Contains(problems.String(), c.want) {
			t.Errorf("%+v gave %q, want %q", c.budget, problems, c.want)
		}
	}
}
