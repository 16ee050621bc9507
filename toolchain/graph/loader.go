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

type edge struct {
	result  resolve.Result
	err     error
	to      *node
	matches []resolve.Match
	matched []*node
}

type nodeKey struct {
	path string
	kind resolve.Kind
}

// loader runs the slow steps, loading and resolving, in parallel. All else happens under its lock.
type loader struct {
	ctx  context.Context
	host Host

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
		o, edges, err := l.fetch(n.Path)
		l.lock.Lock()
		l.busy--
		n.Object, n.edges, n.err = o, edges, err
		l.arrive(n)
	}
}

// fetch loads one object and resolves its imports.
func (l *loader) fetch(path string) (o *object.Object, edges []edge, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			o, edges, err = Empty, nil, fmt.Errorf("internal error while loading: %v", cause)
		}
	}()
	if o, err = l.host.Load(path); err != nil {
		return Empty, nil, err
	}
	edges = make([]edge, len(o.Imports))
	for i := range o.Imports {
		record, e := &o.Imports[i], &edges[i]
		switch specifier := o.Text(record.Specifier); {
		case record.Flags&object.Helpers != 0:
		case record.Flags&object.Glob != 0:
			e.matches, e.err = l.host.Glob(path, specifier)
		default:
			e.result, e.err = l.host.Resolve(path, specifier, record.Kind)
		}
	}
	return o, edges, nil
}

// arrive connects a loaded module, and acts on what was asked of it meanwhile.
func (l *loader) arrive(n *node) {
	for i := range n.edges {
		e := &n.edges[i]
		if e.result.Path != "" && n.Object.Imports[i].Kind != object.Worker {
			e.to = l.node(e.result)
		}
		for _, match := range e.matches {
			e.matched = append(e.matched, l.node(match.Result))
		}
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
