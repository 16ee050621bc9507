package compile

import (
	"path"
	"slices"
	"strings"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
)

// compileScript compiles JavaScript or TypeScript.
func (u *unit) compileScript(loader string) {
	u.defineDeclaredEnums(loader)
	if !u.parse(loader) {
		return
	}
	u.restoreParameters()
	unhoisted := len(u.unhoisted)
	u.finishScript()
	if lost := u.options.MinifySyntax && u.lostDeclaration(); lost || len(u.unhoisted) > unhoisted {
		next := corrections{u.keepsSyntax || lost, u.unhoisted}
		u.restart()
		u.corrections = next
		u.readText()
		u.compileScript(loader)
	}
}

// finishScript turns the unit's syntax tree into its object.
func (u *unit) finishScript() {
	u.collectSymbols()
	u.splitParts()
	u.describeSymbols()
	u.summariseEffects()
	u.punchHoles()
	u.nameInnerSymbols()
	u.printParts()
}

func (u *unit) parse(loader string) bool {
	options := u.parserOptions(loader)
	u.flagIf(options.ModuleTypeData.Type.IsESM(), object.NodeESM)
	tree, ok, log := parseSource(u.source, options)
	if ok && u.hideModuleHot(&tree, options) {
		tree, ok, log = parseSource(u.source, options)
	}
	if log.HasErrors() && u.wrapInFunction(options) || ok && u.adjustOptions(options, &tree) {
		tree, ok, log = parseSource(u.source, options)
	}
	if !u.keepMessages(log) || !ok {
		return false
	}
	if u.unhoisted != nil {
		if corrected, ok := u.parseUnhoisted(options); ok {
			tree = corrected
		}
	}
	// The imports that the parser adds for JSX run after those that were written.
	if last := len(tree.Parts) - 1; !options.TreeShaking {
		tree.Parts = append(tree.Parts[last:], tree.Parts[:last]...)
	}
	u.tree = tree

	header := &u.out.Header
	header.Hashbang = u.out.AddText(tree.Hashbang)
	header.Await = uint32(tree.LiveTopLevelAwaitKeyword.Loc.Start)
	u.flagIf(strings.HasPrefix(loader, "ts"), object.TypeScript)
	u.flagIf(tree.LiveTopLevelAwaitKeyword.Len > 0, object.TopLevelAwait)
	u.flagIf(tree.ExportsKind == es.ExportsNone, object.Script)
	// In a file with no module syntax, a direct eval may use exports or require.
	if tree.ExportsKind == es.ExportsCommonJS || tree.ExportsKind == es.ExportsNone && tree.ModuleScope.ContainsDirectEval {
		header.Kind = object.CommonJS
	}
	u.flagIf(tree.ModuleScope.StrictMode != es.SloppyMode, object.Strict)
	var directives []byte
	for _, directive := range tree.Directives {
		if directive != "use strict" {
			directives = append(append(directives, es.QuoteForJSON(directive, false)...), ';')
		}
	}
	header.Directives = u.out.AddText(string(directives))
	return true
}

func parseSource(source es.Source, options *es.ConfigOptions) (tree es.AST, ok bool, log es.Log) {
	log = newLog()
	tree, ok = es.Parse(log, source, es.OptionsFromConfig(options))
	return tree, ok, log
}

// tryParse parses other text in place of the source, and reports whether it has no errors.
func (u *unit) tryParse(text string, options *es.ConfigOptions) (es.AST, bool) {
	source := u.source
	source.Contents = text
	tree, ok, log := parseSource(source, options)
	return tree, ok && !log.HasErrors()
}

// adjustOptions changes the options where a first parse shows the need, and reports whether it did.
func (u *unit) adjustOptions(options *es.ConfigOptions, tree *es.AST) (changed bool) {
	// Left as it is, it would dispose of its value at the end of the chunk, not of the module.
	if hasStatement(tree, isUsing) {
		options.UnsupportedJSFeatures, changed = options.UnsupportedJSFeatures|es.EngineUsing, true
	}
	// TreeShaking has the parser take each statement alone, and list what that uses.
	if options.MinifySyntax && hasStatement(tree, endsEarly) || declaresParameter(tree) {
		options.TreeShaking, changed = true, true
	}
	// The parser takes a file with imports and no exports for CommonJS once it says this.
	hasImports := slices.ContainsFunc(tree.ImportRecords, func(r es.ImportRecord) bool {
		return r.Kind == es.ImportStmt && r.Path.Text != helpersSpecifier && !r.Flags.Has(es.IsUnused)
	})
	isModule := tree.ExportsKind == es.ExportsESM
	if tree.ExportsKind == es.ExportsCommonJS && hasImports && !tree.UsesModuleRef && !options.ModuleTypeData.Type.IsCommonJS() &&
		!strings.Contains(u.source.Contents, "exports") {
		options.ModuleTypeData.Type, isModule, changed = es.ModuleESM_MJS, true, true
	}
	if isModule && u.moduleDefines != nil && strings.Contains(u.source.Contents, "this") {
		options.Defines, changed = u.moduleDefines, true
	}
	return changed
}

func hasStatement(tree *es.AST, test func(es.Stmt) bool) bool {
	return slices.ContainsFunc(tree.Parts, func(part es.Part) bool { return slices.ContainsFunc(part.Stmts, test) })
}

func isUsing(stmt es.Stmt) bool {
	local, ok := stmt.Data.(*es.SLocal)
	return ok && local.Kind.IsUsing()
}

func (u *unit) flagIf(condition bool, flag object.Flags) {
	if condition {
		u.out.Flags |= flag
	}
}

// parserOptions chooses the mode that recognises require() but leaves declarations as they are
// written. Bundle mode would turn let, const and class into var, and lose their dead zones.
func (u *unit) parserOptions(loader string) *es.ConfigOptions {
	settings, extension := u.Settings, path.Ext(u.Path)
	options := &u.options // It is large.
	*options = es.ConfigOptions{
		Mode: es.ModeConvertFormat, OutputFormat: es.FormatPreserve, Defines: u.defines,
		// No engine runs decorators, so they are lowered for every target.
		UnsupportedJSFeatures: u.target.js | es.EngineDecorators, OriginalTargetEnv: u.target.name,
		MinifyWhitespace: u.profile.Minify, IgnoreDCEAnnotations: !u.profile.Annotations,
		// Shortening syntax drops the names of expressions, and moves functions away from what names them.
		MinifySyntax: u.profile.Minify && !u.profile.KeepNames && !u.keepsSyntax,
	}
	switch {
	case extension == ".cjs" || extension == ".cts":
		options.ModuleTypeData.Type = es.ModuleCommonJS_CJS
	case extension == ".mjs" || extension == ".mts":
		options.ModuleTypeData.Type = es.ModuleESM_MJS
	case settings.Type == "module":
		options.ModuleTypeData = es.ModuleTypeData{Type: es.ModuleESM_PackageJSON, Source: &es.Source{}}
	}

	options.JSX = es.JSXOptions{
		Parse: strings.HasSuffix(loader, "x"), ImportSource: settings.JSXImportSource,
		// Nothing after the bundler can compile JSX, so preserve means the automatic runtime too.
		AutomaticRuntime: settings.JSX != "react" && (settings.JSX != "" || settings.JSXFactory == ""),
		Development:      settings.JSX == "react-jsxdev",
	}
	if settings.JSXFactory != "" {
		options.JSX.Factory.Parts = strings.Split(settings.JSXFactory, ".")
	}
	if settings.JSXFragmentFactory != "" {
		options.JSX.Fragment.Parts = strings.Split(settings.JSXFragmentFactory, ".")
	}

	if strings.HasPrefix(loader, "ts") {
		options.TreeShaking = options.MinifySyntax && mayAliasImports(u.source.Contents)
		maybe := func(b bool) es.MaybeBool {
			if b {
				return es.ConfigTrue
			}
			return es.ConfigFalse
		}
		options.TS = es.TSOptions{Parse: true, NoAmbiguousLessThan: extension == ".mts" || extension == ".cts", Config: es.TSConfig{
			ExperimentalDecorators:  maybe(settings.ExperimentalDecorators),
			UseDefineForClassFields: maybe(!settings.AssignClassFields),
			VerbatimModuleSyntax:    maybe(settings.VerbatimModuleSyntax),
			PreserveValueImports:    maybe(settings.PreserveValueImports),
		}}
		if settings.KeepUnusedImports {
			options.TS.Config.ImportsNotUsedAsValues = es.TSImportsNotUsedAsValues_Preserve
		}
		if settings.AlwaysStrict {
			options.TSAlwaysStrict = &es.TSAlwaysStrict{Name: "alwaysStrict", Value: true}
		}
	}
	return options
}

// CompileRuntime compiles the runtime's JavaScript, together with the helpers that lowered syntax calls.
func (c *Compiler) CompileRuntime(code string) *object.Object {
	text := es.HelpersSource(c.target.js).Contents + code
	return c.Compile(Input{Path: "runtime.mjs", Contents: []byte(text)})
}
