package gazelle

import (
	"maps"
	"path"
	"slices"
)

// plan is which target holds each file.
type plan struct {
	*tree
	scanResult
	srcs    map[string][]string // by folder
	members map[string][]string // by the folder that has a library, all the folders in it
	home    map[string]string   // the reverse
	// tsconfigs and shared are the configuration that targets name, by its folder.
	tsconfigs, shared map[string][]string
}

func folderOf(file string) string {
	folder, _ := path.Split(file)
	return path.Join(folder)
}

func newPlan(t *tree, result scanResult) *plan {
	p := &plan{
		tree: t, scanResult: result, srcs: map[string][]string{}, members: map[string][]string{}, home: map[string]string{},
		tsconfigs: map[string][]string{}, shared: map[string][]string{},
	}
	edges := map[string][]string{}
	for _, file := range slices.Sorted(maps.Keys(p.Sources)) {
		if _, taken := p.handwritten[file]; taken {
			continue
		}
		folder := folderOf(file)
		p.srcs[folder] = append(p.srcs[folder], file)
		for _, each := range p.Sources[file].Imports {
			if _, taken := p.handwritten[each.File]; each.File != "" && !taken {
				edges[folder] = append(edges[folder], folderOf(each.File))
			}
		}
	}
	for _, folders := range components(slices.Sorted(maps.Keys(p.srcs)), edges) {
		slices.Sort(folders) // A folder comes before those inside it.
		p.members[folders[0]] = folders
		for _, folder := range folders {
			p.home[folder] = folders[0]
		}
		p.shareConfiguration(folders[0])
	}
	return p
}

// configured returns the source whose tsconfig and package.json the library in a folder takes.
func (p *plan) configured(home string) source { return p.Sources[p.srcs[home][0]] }

func (p *plan) shareConfiguration(home string) {
	add := func(to map[string][]string, file string) {
		if folder := folderOf(file); file != "" && !slices.Contains(to[folder], file) {
			to[folder] = append(to[folder], file)
			slices.Sort(to[folder])
		}
	}
	own := p.configured(home)
	add(p.tsconfigs, own.TSConfig)
	if folderOf(own.PackageJSON) != home {
		add(p.shared, own.PackageJSON)
	}
	for _, base := range p.TSConfigs[own.TSConfig] {
		if folderOf(base.File) != folderOf(own.TSConfig) {
			add(p.shared, base.File)
		}
	}
}

// owner returns the library that holds a file.
func (p *plan) owner(file string) target {
	if library, taken := p.handwritten[file]; taken {
		return library
	}
	return target{p.home[folderOf(file)], libraryName}
}

// components returns the strongly connected components of a graph, by Tarjan's algorithm.
func components(nodes []string, edges map[string][]string) (all [][]string) {
	const done = -1
	var stack []string
	low := map[string]int{} // the lowest place in the stack that a node reaches
	var visit func(node string)
	visit = func(node string) {
		place := len(stack)
		stack, low[node] = append(stack, node), place
		for _, next := range edges[node] {
			if _, seen := low[next]; !seen {
				visit(next)
			}
			if low[next] != done {
				low[node] = min(low[node], low[next])
			}
		}
		if low[node] == place {
			all = append(all, slices.Clone(stack[place:]))
			for _, member := range stack[place:] {
				low[member] = done
			}
			stack = stack[:place]
		}
	}
	for _, node := range nodes {
		if _, seen := low[node]; !seen {
			visit(node)
		}
	}
	return all
}
