package compile

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	es "github.com/evanw/esbuild/jsld"
	"github.com/zeebo/xxh3"

	"rules_jsld/toolchain/object"
)

// stylesheet is a parsed CSS file on its way into an object.
type stylesheet struct {
	*unit
	css     es.CSSAST
	symbols es.SymbolMap
	options es.CSSPrinterOptions
}

// compileStyles compiles CSS to two parts: the @layer statements ahead of its imports, and its rules.
// A CSS module also gets the JavaScript parts that export its class names.
func (u *unit) compileStyles(isModule bool) {
	loader := es.LoaderCSS
	if isModule {
		loader = es.LoaderLocalCSS
	}
	log := newLog()
	s := stylesheet{unit: u, css: es.CSSParserParse(log, u.source, es.CSSParserOptionsFromConfig(loader, &es.ConfigOptions{
		MinifySyntax: u.profile.Minify, MinifyWhitespace: u.profile.Minify, OriginalTargetEnv: u.target.name,
		UnsupportedCSSFeatures: u.target.css, CSSPrefixData: u.target.prefixes,
	}))}
	if !u.keepMessages(log) {
		return
	}
	s.symbols = es.SymbolMap{SymbolsForSource: [][]es.Symbol{sourceFile: s.css.Symbols}}
	s.options = es.CSSPrinterOptions{
		MinifyWhitespace: u.profile.Minify, UnsupportedFeatures: u.target.css, InputSourceIndex: sourceFile,
		LegalComments: es.LegalCommentsEndOfFile, LocalNames: map[es.Ref]string{},
		ASCIIOnly: true, // A sheet without @charset is read in the encoding of its page.
	}
	// The suffix comes from the path, so that editing a file leaves its class names, and its importers, alone.
	suffix := "_" + strconv.FormatUint(xxh3.HashString(u.Path)>>24, 36)
	for name, local := range s.css.LocalScope {
		s.options.LocalNames[local.Ref] = name + suffix
	}
	if isModule {
		s.exportNames()
	}
	u.out.Kind = object.CSS
	s.printRules()
}

// exportNames compiles the JavaScript face of a CSS module.
func (s *stylesheet) exportNames() {
	var code, whole strings.Builder
	var origins []es.Range
	for i, name := range slices.Sorted(maps.Keys(s.css.LocalScope)) {
		var classes []string
		seen := map[es.Ref]bool{}
		var add func(ref es.Ref)
		add = func(ref es.Ref) {
			if seen[ref] {
				return
			}
			seen[ref] = true
			if composes := s.css.Composes[ref]; composes != nil {
				for _, imported := range composes.ImportedNames {
					record := s.css.ImportRecords[imported.ImportRecordIndex]
					fmt.Fprintf(&code, "import {%s as composed%d} from %s;", jsString(imported.Alias), len(origins), jsString(record.Path.Text))
					classes, origins = append(classes, fmt.Sprint("composed", len(origins))), append(origins, record.Range)
				}
				for _, other := range composes.Names {
					add(other.Ref)
				}
			}
			classes = append(classes, jsString(cmp.Or(s.options.LocalNames[ref], s.symbols.Get(ref).OriginalName)))
		}
		add(s.css.LocalScope[name].Ref)
		variable := fmt.Sprint(es.EnsureValidIdentifier(name), "_", i)
		fmt.Fprintf(&code, "var %s = %s;", variable, strings.Join(classes, `+" "+`))
		if name != "default" {
			fmt.Fprintf(&code, "export {%s as %s};", variable, jsString(name))
		}
		fmt.Fprintf(&whole, "[%s]: %s,", jsString(name), variable)
	}
	s.compileGenerated(code.String() + "export default {" + whole.String() + "}")
	s.addFields()
	for i, symbol := range s.out.Symbols {
		if symbol.Kind.IsImport() {
			s.importSpans[symbol.Import], s.symbolSpans[i] = span(origins[symbol.Import]), span(origins[symbol.Import])
		}
	}
}

func (s *stylesheet) printRules() {
	var layers, rules []es.CSSRule
	for _, rule := range s.css.Rules {
		switch r := rule.Data.(type) {
		case *es.CSSRAtCharset:
		case *es.CSSRAtImport:
			s.addStyleImport(r)
			layers, rules = append(layers, rules...), nil
		default:
			rules = append(rules, rule)
		}
	}
	for i := range s.css.ImportRecords {
		record := &s.css.ImportRecords[i]
		if url := record.Path.Text; record.Kind == es.ImportURL && !record.Flags.Has(es.IsUnused) && isLocalURL(url) && url[0] != '/' {
			ref := s.addRef(refKey{kind: object.ImportRef, index: s.addImport(object.URL, url, record.Range, 0)})
			record.Path.Text, record.Flags = "\x00z"+placeholder(ref)[1:], record.Flags|es.ContainsUniqueKey
		}
	}
	if s.startMapping(s.css.SourceMapComment) {
		s.options.SourceMap, s.options.AddSourceMappings, s.options.LineOffsetTables = es.SourceMapLinkedWithComment, true, oneLine
	}
	for _, list := range [][]es.CSSRule{layers, rules} {
		result := es.CSSPrinterPrint(es.CSSAST{Rules: list, ImportRecords: s.css.ImportRecords}, s.symbols, s.options)
		s.licences = append(s.licences, result.ExtractedLegalComments...)
		code := bytes.TrimSuffix(result.CSS, []byte("\n"))
		from := s.newPrintout(result.CSS, result.SourceMapChunk)
		s.addCode(object.Part{Kind: object.Markup}, &from, 0, code, urlGaps(code), es.Loc{})
	}
	s.keepLicences()
}

// urlGaps finds the placeholders in printed CSS. The printer would escape their usual mark as
// U+FFFD, so they start with a NUL, which no sheet can hold, and a letter that ends its escape.
func urlGaps(code []byte) (gaps []gap) {
	const open, mark = `url("`, `\0z`
	for at := 0; ; at = gaps[len(gaps)-1].end {
		next := bytes.Index(code[at:], []byte(open+mark))
		if next < 0 {
			return gaps
		}
		start := at + next + len(open)
		placeholder := start + len(mark) - 1
		gaps = append(gaps, gap{start, placeholder + placeholderSize, readPlaceholder(code[placeholder:])})
	}
}

// addStyleImport records an @import. Its conditions are kept twice: as written, for an external
// sheet, and as the at-rules that go around the text of a bundled one.
func (s *stylesheet) addStyleImport(rule *es.CSSRAtImport) {
	record := s.css.ImportRecords[rule.ImportRecordIndex]
	index := s.addImport(object.StyleImport, record.Path.Text, record.Range, 0)
	if rule.ImportConditions == nil {
		return
	}
	text := func(conditions es.CSSImportConditions) string {
		only := es.CSSAST{
			Rules:         []es.CSSRule{{Data: &es.CSSRAtImport{ImportConditions: &conditions}}},
			ImportRecords: append([]es.ImportRecord{{}}, s.css.ImportRecords[1:]...),
		}
		printed := string(es.CSSPrinterPrint(only, s.symbols, es.CSSPrinterOptions{MinifyWhitespace: true, ASCIIOnly: true}).CSS)
		return strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(printed, `@import""`), ";"))
	}
	var wrappers string
	if media := text(es.CSSImportConditions{Queries: rule.ImportConditions.Queries}); media != "" {
		wrappers += "@media " + media + "\x00"
	}
	if supports := text(es.CSSImportConditions{Supports: rule.ImportConditions.Supports}); supports != "" {
		wrappers += "@supports " + supports[len("supports"):] + "\x00"
	}
	if layer := text(es.CSSImportConditions{Layers: rule.ImportConditions.Layers}); layer != "" {
		wrappers += "@layer " + strings.Trim(layer[len("layer"):], "()") + "\x00"
	}
	s.out.Imports[index].Attributes, s.out.Imports[index].Members = s.out.AddText(text(*rule.ImportConditions)), s.out.AddText(wrappers)
}
