package object

import "strings"

// valid reports whether every index and range in the object points inside its table.
func (o *Object) valid() bool {
	ok := o.Kind <= HTML && len(o.Spans) == len(o.Imports)+len(o.Symbols) &&
		len(o.Layouts) == len(o.Parts) && len(o.Places) == len(o.Holes)
	index := func(i uint32, length int) { ok = ok && int(i) < length }
	within := func(r Range, length int) { ok = ok && r.Start <= r.End && int(r.End) <= length }
	texts := func(list ...Text) {
		for _, t := range list {
			within(Range(t), len(o.Strings))
		}
	}

	texts(o.Hashbang, o.Directives, o.Licences, o.DataURL)
	texts(o.Globals...)
	within(o.Payload, len(o.Code))
	for _, i := range o.Imports {
		texts(i.Specifier, i.Attributes, i.ChunkName, i.Members)
		ok = ok && i.Kind <= Entry
	}
	for _, s := range o.Symbols {
		texts(s.Name, s.Value)
		ok = ok && s.Kind <= ModuleObject
		if s.Kind.IsImport() {
			index(s.Import, len(o.Imports))
		} else if s.Flags&(Alias|MayBeType) != 0 {
			index(s.Import, len(o.Symbols))
		}
	}
	for _, e := range o.Exports {
		texts(e.Name)
		if o.Kind != CommonJS || e.Symbol != None {
			index(e.Symbol, len(o.Symbols))
		}
	}
	for _, m := range o.Messages {
		texts(m.Name, m.Text, m.Hint)
		ok = ok && m.Severity <= 1
	}
	for _, r := range o.Refs {
		texts(r.Members)
		switch r.Kind {
		case GlobalRef:
		case ImportRef:
			index(r.Index, len(o.Imports))
		default:
			index(r.Index, len(o.Symbols))
		}
		ok = ok && r.Kind <= NameStatic && strings.Count(o.Text(r.Members), ".")+1 >= int(r.Steps)
	}
	for _, h := range o.Holes {
		if h.Ref != None {
			index(h.Ref, len(o.Refs))
		}
	}
	for _, f := range o.Fields {
		texts(f.Name)
		index(f.Symbol, len(o.Symbols))
		index(f.Value, len(o.Symbols))
	}
	for _, f := range o.Facts {
		if f.Kind == Watches {
			index(f.Subject, len(o.Parts))
		} else {
			index(f.Subject, len(o.Refs))
			ok = ok && f.Kind < Watches && o.Refs[f.Subject].Kind == SymbolRef
		}
	}
	for i := 0; ok && i < len(o.Parts); i++ {
		part, layout := &o.Parts[i], &o.Layouts[i]
		within(part.Holes, len(o.Holes))
		within(part.Declares, len(o.Numbers))
		within(part.Nested, len(o.Numbers))
		within(layout.Code, len(o.Code))
		within(layout.Mappings, len(o.Mappings))
		within(layout.Names, len(o.Names))
		if !ok || part.Kind > Markup {
			return false
		}
		for _, symbol := range In(o.Numbers, part.Declares) {
			index(symbol, len(o.Symbols))
		}
		offset, mappings := uint32(0), uint32(layout.Mappings.Len())
		ok = ok && (layout.FirstName == None || layout.FirstName < mappings)
		for _, place := range In(o.Places, part.Holes) {
			within(Range{offset, place.Offset}, layout.Code.Len())
			ok = ok && (place.Patch == None || place.Patch <= mappings)
			offset = place.Offset
		}
	}
	return ok
}
