package graph

import (
	"context"
	"fmt"
	"runtime"
	"sync"

	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/parallel"
	"rules_jsld/toolchain/resolve"
)

// node is a module while it is being loaded.
type node struct {
	Module
	edges []edge
	err   error

	queued, loaded, numbered bool
	asCode                   bool // it is imported, not just copied
	active                   bool // it may run, so what it imports is needed
	everything               bool // every export is wanted
	demands                  map[demand]bool
	suffix                   *string // the ?query or #hash of the first import of it
}

// edge is one import. There are many, and the collector keeps reading them, so they are small.
type edge struct {
	to *node
	*unusual
}

// unusual is what most edges lack. They all share one that is empty.
type unusual struct {
	Details
	err     error
	matched []*node
}

var usual = &unusual{}

// answer is what the host made of an import.
type answer struct {
	resolve.Result
	matches []resolve.Match
	err     error
}

type nodeKey struct {
	path string
	kind resolve.Kind
}

// loader runs the slow steps, loading and resolving, in parallel. All else happens under its lock.
type loader struct {
	ctx      context.Context
	host     Host
	complete map[string]bool // the packages of which it skips nothing

	lock    sync.Mutex
	changed *sync.Cond
	nodes   map[nodeKey]*node
	queue   []*node
	busy    int
}

func newLoader(ctx context.Context, host Host) *loader {
	l := &loader{ctx: ctx, host: host, nodes: map[nodeKey]*node{}}
	l.changed = sync.NewCond(&l.lock)
	return l
}

func (l *loader) node(result resolve.Result) *node {
	key := nodeKey{result.Path, result.Kind}
	n := l.nodes[key]
	if n == nil {
		result.Suffix = ""
		n = &node{Module: Module{Result: result, Object: Empty}}
		n.queued, n.loaded = result.Kind != resolve.File, result.Kind != resolve.File
		l.nodes[key] = n
	}
	return n
}

func (l *loader) request(n *node) {
	if !n.queued {
		n.queued = true
		l.queue = append(l.queue, n)
		l.changed.Signal()
	}
}

func (l *loader) run() {
	parallel.Each(make([]struct{}, runtime.GOMAXPROCS(0)), func(struct{}) { l.work() })
}

func (l *loader) work() {
	l.lock.Lock()
	defer l.lock.Unlock()
	defer l.changed.Broadcast()
	var answers []answer
	for {
		for len(l.queue) == 0 && l.busy > 0 {
			l.changed.Wait()
		}
		if len(l.queue) == 0 || l.ctx.Err() != nil {
			return
		}
		n := l.queue[0]
		l.queue = l.queue[1:]
		l.busy++
		l.lock.Unlock()
		var o *object.Object
		var err error
		o, answers, err = l.fetch(n.Path, answers[:0])
		l.lock.Lock()
		l.busy--
		n.Object, n.err = o, err
		l.arrive(n, answers)
	}
}

// fetch loads one object and resolves its imports into an empty list.
func (l *loader) fetch(path string, list []answer) (o *object.Object, answers []answer, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			o, answers, err = Empty, nil, fmt.Errorf("internal error while loading: %v", cause)
		}
	}()
	if o, err = l.host.Load(path); err != nil {
		return Empty, nil, err
	}
	for i := range o.Imports {
		record, a := &o.Imports[i], answer{}
		switch specifier := o.Text(record.Specifier); {
		case record.Flags&object.Helpers != 0:
		case record.Flags&object.Glob != 0:
			a.matches, a.err = l.host.Glob(path, specifier)
		default:
			a.Result, a.err = l.host.Resolve(path, specifier, record.Kind)
		}
		list = append(list, a)
	}
	return o, list, nil
}

func (l *loader) connect(a *answer, kind object.ImportKind) edge {
	e := edge{unusual: usual}
	if a.Path != "" && kind != object.Worker {
		e.to = l.node(a.Result)
	}
	if a.err == nil && a.Suffix == "" && a.matches == nil && kind != object.Worker {
		return e
	}
	e.unusual = &unusual{Details: Details{Suffix: a.Suffix}, err: a.err}
	if kind == object.Worker && a.err == nil && a.Kind == resolve.File {
		e.Path = a.Path
	}
	for _, match := range a.matches {
		to := l.node(match.Result)
		e.matched, e.Matches = append(e.matched, to), append(e.Matches, Match{match.Specifier, &to.Module})
	}
	return e
}

// arrive connects a loaded module, and acts on what was asked of it meanwhile.
func (l *loader) arrive(n *node, answers []answer) {
	n.edges = make([]edge, len(answers))
	for i := range answers {
		n.edges[i] = l.connect(&answers[i], n.Object.Imports[i].Kind)
	}
	active, everything, demands := n.active, n.everything, n.demands
	n.loaded, n.active, n.everything, n.demands = true, false, false, nil
	if everything {
		l.wantAll(n)
	} else if active {
		l.activate(n)
	}
	for d := range demands {
		l.want(n, d)
	}
}
