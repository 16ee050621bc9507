package link

import "rules_jsld/toolchain/spell"

// generatedKind says what a symbol that the link makes holds.
type generatedKind uint8

const (
	namespaceObject generatedKind = iota // of an ES module
	partialObject                        // the members of one that import() is seen to read
	requireFunction                      // what require() of the module calls
	startFunction                        // runs a lazy ES module
	patternFunction                      // require() or import() of a pattern; the key is the import's index
	assetAddress                         // the URL of a copied file
	workerAddress                        // the URL of a worker's script; the key says which
	moduleMeta                           // an import.meta of its own, for a module that could tell
	hostValue                            // something that the output's format lacks; the key says what
	temporary                            // declared by whatever asked for it

	// These belong to an interop, and get their values when it runs.
	exportsValue   // module.exports
	exportSnapshot // one property of it; the key is its name
	defaultHolder  // an object whose default property is the default export, by Babel's convention
	nodeNamespace
	babelNamespace

	// Each chunk that uses one of these imports it for itself.
	externalExport // the key is its name
	externalNamespace
)

type generatedKey struct {
	owner *module
	kind  generatedKind
	key   string
}

// generated is a symbol that no source declares.
type generated struct {
	generatedKey
	name    string
	home    *chunk   // of a temporary
	value   snippet  // set once the symbol is found to be needed
	exports []export // of a namespace
}

// generate returns the symbol of a kind, which it makes if there is none yet.
func (p *program) generate(owner *module, kind generatedKind, key string) symbol {
	id := generatedKey{owner, kind, key}
	if s, made := p.generatedIDs[id]; made {
		return s
	}
	name := owner.stem()
	switch kind {
	case namespaceObject, partialObject, nodeNamespace, babelNamespace, externalNamespace:
		name += "_namespace"
	case requireFunction, patternFunction:
		name = "require_" + name
	case startFunction:
		name = "start_" + name
	case assetAddress, workerAddress:
		name += "_url"
	case moduleMeta:
		name += "_meta"
	case exportsValue:
		name += "_exports"
	case defaultHolder:
		name += "_module"
	default:
		if key != "default" {
			name = key
		}
	}
	s := symbol(len(p.owners))
	p.owners, p.generatedIDs[id] = append(p.owners, owner), s
	p.generated = append(p.generated, &generated{generatedKey: id, name: spell.Variable(name)})
	return s
}

// made returns the record of a generated symbol, or nil for a declared one.
func (p *program) made(s symbol) *generated {
	if s < p.firstGenerated {
		return nil
	}
	return p.generated[s-p.firstGenerated]
}

// isExternal reports whether a symbol is an import that stays an import.
func (p *program) isExternal(s symbol) bool {
	g := p.made(s)
	return g != nil && g.kind >= externalExport
}
