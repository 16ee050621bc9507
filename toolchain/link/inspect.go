package link

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/graph"
	"rules_jsld/toolchain/object"
)

// Inspection is a linked bundle, with what is in each file and why.
type Inspection struct {
	*Result
	Shares map[string]map[string]int // by file and then by module: bytes in the output
	Starts []Entry                   // the entries, with the scripts and sheets of a page under its name
	Chains map[string][]string       // by module: the lines of Why
}

// Inspect gives the files that Link does, more slowly. It returns nil if the bundle cannot be linked.
func (l *Linker) Inspect(ctx context.Context, host graph.Host) (*Inspection, diag.List) {
	inspector := New(l.opts, l.entries, l.runtime)
	inspector.opts.Metafile, inspector.explains = true, true
	result, problems := inspector.Link(ctx, host)
	if result == nil {
		return nil, problems
	}
	inspection := &Inspection{Result: result, Shares: map[string]map[string]int{}, Chains: map[string][]string{}}

	at := slices.IndexFunc(result.Files, func(f *File) bool { return f.Path == metafileName })
	var meta metafile
	_ = json.Unmarshal(bytes.Join(result.Files[at].pieces, nil), &meta) // The link has just written it.
	if !l.opts.Metafile {
		result.Files = slices.Delete(result.Files, at, at+1)
	}
	for file, output := range meta.Outputs {
		inspection.Shares[file] = map[string]int{}
		for input, share := range output.Inputs {
			inspection.Shares[file][input] = share.BytesInOutput
		}
	}

	for _, u := range inspector.last.units {
		if !u.isWorker {
			inspection.Starts = append(inspection.Starts, u.starts()...)
		}
		described := map[[2]cause]string{}
		for _, m := range u.modules {
			if kept, isKept := u.firstKept(m); isKept && m.form != interop && inspection.Chains[m.Path] == nil {
				inspection.Chains[m.Path] = u.explain(kept, described)
			}
		}
		// Nothing keeps a file that a URL names, or a sheet that another imports, but what names it.
		for _, m := range u.modules {
			if inspection.Chains[m.Path] != nil || m.Object.Kind == object.HTML {
				u.explainNamed(m, inspection.Chains)
			}
		}
	}
	return inspection, problems
}

func (u *unit) starts() (list []Entry) {
	for _, c := range u.layout.entries {
		if !c.loader.root().ofPage {
			list = append(list, u.entryFiles(c))
		}
	}
	for _, page := range u.pages {
		for i, record := range page.Object.Imports {
			if to := u.target(page.module, uint32(i)); record.Kind == object.Entry && to != nil && to.form != external {
				list = append(list, u.entryFiles(u.loadableOf[u.entryOf(to).index].chunk))
				list[len(list)-1].Name = page.name
			}
		}
	}
	return list
}

func (l *layout) explainNamed(m *module, chains map[string][]string) {
	for i := range m.Targets {
		if to := l.target(m, uint32(i)); to != nil && chains[to.Path] == nil && to.Object.Kind > object.Data {
			chains[to.Path] = append([]string{"  " + m.Path + " names " + to.Path}, chains[m.Path]...)
			l.explainNamed(to, chains)
		}
	}
}

func (b *build) newReasons() *reasons {
	if !b.explains {
		return nil
	}
	return &reasons{}
}
