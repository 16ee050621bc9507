// Package devlink links objects for a development server.
//
// Nothing is shaken or hoisted. Each module becomes a function of its own that reads its imports as
// properties, so an edit is spliced alone, and a page can swap it in. runtime/hot runs the result.
package devlink

import (
	"context"
	"runtime/debug"
	"slices"

	"rules_jsld/runtime"
	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/graph"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
)

// Config says what to link.
type Config struct {
	Options options.Bundle // as ForDevelopment returns them
	Entries []options.Entry
	Base    string // the URL path of the bundle's folder, from slash to slash
	Refresh string // the folder of the react-refresh package, if the first entry cannot import it
}

// Linker links one bundle, any number of times. It is not safe for concurrent use.
type Linker struct {
	Config
	helpers *object.Object
	host    graph.Host
	units   map[string]*unit // the page's under "", and each worker's under its path
}

// New returns the linker for a bundle.
func New(config Config) (*Linker, error) {
	if platform := config.Options.Platform; platform != "browser" {
		return nil, diag.Errorf(diag.Location{}, "the development server is for browsers, and the platform is %s", platform).
			WithHint("Use jsld bundle --watch, or ibazel build.")
	}
	helpers, err := runtime.Helpers(config.Options.Profile)
	return &Linker{Config: config, helpers: helpers}, err
}

// Link returns what to serve, or nil if the bundle has errors.
// Passing the host of the last call again promises that every import still means the same file.
func (l *Linker) Link(ctx context.Context, host graph.Host) (site *Site, problems diag.List) {
	sameHost, units := host == l.host, map[string]*unit{}
	l.host = nil
	defer func() {
		if cause := recover(); cause != nil {
			site, problems = nil, diag.List{diag.Errorf(diag.Location{}, "internal error while linking: %v", cause).
				WithHint("Please report this.\n%s", debug.Stack())}
		}
	}()
	for pending := []string{""}; len(pending) > 0; pending = pending[1:] {
		worker := pending[0]
		if units[worker] != nil {
			continue
		}
		u := l.units[worker]
		if u == nil || !sameHost || !u.takeEdits(host) {
			u = l.load(ctx, host, worker, u)
		}
		if problems = append(problems, u.problems...); problems.Failed() {
			return nil, problems
		}
		units[worker], pending = u, append(pending, u.workers...)
	}
	l.host, l.units = host, units
	return l.assemble(), slices.Compact(problems)
}
