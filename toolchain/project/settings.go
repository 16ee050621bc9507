// Package project reads the files that configure a JavaScript project: package.json, tsconfig.json
// and jsconfig.json. Its errors are diag.Diagnostic values located in those files.
package project

// Settings is the part of a project's configuration that changes how a file compiles.
type Settings struct {
	Type string `json:"type,omitempty"` // package.json's "type": module, commonjs or nothing

	JSX                string `json:"jsx,omitempty"` // in lower case
	JSXFactory         string `json:"jsxFactory,omitempty"`
	JSXFragmentFactory string `json:"jsxFragmentFactory,omitempty"`
	JSXImportSource    string `json:"jsxImportSource,omitempty"`

	ExperimentalDecorators bool `json:"experimentalDecorators,omitempty"`
	EmitDecoratorMetadata  bool `json:"emitDecoratorMetadata,omitempty"`
	VerbatimModuleSyntax   bool `json:"verbatimModuleSyntax,omitempty"`
	PreserveValueImports   bool `json:"preserveValueImports,omitempty"`
	KeepUnusedImports      bool `json:"keepUnusedImports,omitempty"` // importsNotUsedAsValues is preserve or error
	AlwaysStrict           bool `json:"alwaysStrict,omitempty"`
	AssignClassFields      bool `json:"assignClassFields,omitempty"` // useDefineForClassFields is false
}
