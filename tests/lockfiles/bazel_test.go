package lockfiles_test

import (
	"encoding/base64"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/lib/json"
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"go.starlark.net/syntax"
)

// This file stands in for Bazel: it offers what the npm extension calls, and objects where Bazel would.

// maxSteps is hundreds of times what the projects in testdata take.
const maxSteps = 5_000_000

// refusal is a call of fail().
type refusal string

func (r refusal) Error() string { return string(r) }

// evaluation is one run of the extension, with a fetch of every repository that it declares.
type evaluation struct {
	files      map[string]string // the workspace
	downloads  []string
	buildFiles map[string]string // by repository and path
}

// evaluate runs the npm extension on the lock file among some files.
func evaluate(files map[string]string, lockFile string) (*evaluation, error) {
	extension, err := loadExtension()
	if err != nil {
		return nil, err
	}
	e := &evaluation{files: files, buildFiles: map[string]string{}}
	label := object(fields{"name": text(lockFile), "package": text(""), "workspace_root": text(""), "repo_name": text("")})
	tag := object(fields{"file": label, "name": text("npm"), "npmrc": starlark.None, "registry": text(""), "all_files": starlark.Tuple{}})
	module := object(fields{"tags": object(fields{"lock": starlark.Tuple{tag}})})
	thread := &starlark.Thread{}
	thread.SetLocal("evaluation", e)
	thread.SetMaxExecutionSteps(maxSteps)
	_, err = starlark.Call(thread, extension, starlark.Tuple{e.context(fields{"modules": starlark.Tuple{module}})}, nil)
	return e, err
}

// loadExtension returns the extension's implementation.
var loadExtension = sync.OnceValues(func() (starlark.Value, error) {
	predeclared := fields{
		"json": json.Module, "struct": starlark.NewBuiltin("struct", starlarkstruct.Make),
		"fail":             function(func(c call) (starlark.Value, error) { return nil, refusal(c.text(0)) }),
		"Label":            function(func(c call) (starlark.Value, error) { return text("@@rules_jsld//rules/private/npm" + c.text(0)), nil }),
		"module_extension": function(func(c call) (starlark.Value, error) { return c.named["implementation"], nil }),
		"repository_rule":  function(repositoryRule),
		"tag_class":        returning(starlark.None),
		"attr": object(fields{
			"label": returning(starlark.None), "string": returning(text("")), "bool": returning(starlark.False),
			"string_list": returning(starlark.NewList(nil)), "string_dict": returning(starlark.NewDict(0)),
		}),
	}
	var load func(*starlark.Thread, string) (fields, error)
	load = func(_ *starlark.Thread, label string) (fields, error) {
		folder, name, _ := strings.Cut(label, ":")
		if folder == "" {
			folder = "rules/private/npm"
		}
		source, err := os.ReadFile(path.Join("../..", folder, name))
		if err != nil {
			return nil, err
		}
		// A string holds bytes in both, but only Bazel lets an escape spell one that is not ASCII.
		portable := strings.ReplaceAll(string(source), `\357\273\277`, `\uFEFF`)
		return starlark.ExecFileOptions(&syntax.FileOptions{}, &starlark.Thread{Load: load}, name, portable, predeclared)
	}
	globals, err := load(nil, ":extension.bzl")
	return globals["npm"], err
})

// repositoryRule returns a rule that fetches each repository as soon as it is declared.
func repositoryRule(rule call) (starlark.Value, error) {
	return function(func(c call) (starlark.Value, error) {
		for name, example := range rule.named["attrs"].(*starlark.Dict).Entries() {
			if given := c.named[plain(name)]; given == nil || given.Type() != example.Type() {
				return nil, fmt.Errorf("the attribute %s is %v, and not a %s", name, given, example.Type())
			}
		}
		e := c.thread.Local("evaluation").(*evaluation)
		ctx := e.context(fields{
			"attr":     object(c.named),
			"download": function(e.download),
			"file": function(func(file call) (starlark.Value, error) {
				return starlark.None, e.write(plain(c.named["name"]), file.text(0), file.text(1))
			}),
		})
		return starlark.Call(c.thread, rule.named["implementation"], starlark.Tuple{ctx}, nil)
	}), nil
}

// context adds what the contexts of an extension and of a repository rule share.
func (e *evaluation) context(own fields) starlark.Value {
	own["watch"], own["extension_metadata"] = returning(starlark.None), returning(starlark.None)
	own["os"] = object(fields{"environ": starlark.NewDict(0)})
	own["path"] = function(func(c call) (starlark.Value, error) {
		if label, isLabel := c.args[0].(*starlarkstruct.Struct); isLabel {
			name, err := label.Attr("name")
			return filePath{text("/" + plain(name)), e}, err
		}
		return filePath{text(c.text(0)), e}, nil
	})
	own["read"] = function(func(c call) (starlark.Value, error) {
		contents, found := e.files[c.args[0].(filePath).name()]
		if !found {
			return nil, fmt.Errorf("%s is not a file", c.args[0])
		}
		return text(contents), nil
	})
	return object(own)
}

// download checks its arguments, and fetches nothing.
func (e *evaluation) download(c call) (starlark.Value, error) {
	integrity := plain(c.named["integrity"])
	algorithm, encoded, _ := strings.Cut(integrity, "-")
	digest, err := base64.StdEncoding.DecodeString(encoded)
	if size := map[string]int{"sha1": 20, "sha256": 32, "sha384": 48, "sha512": 64}[algorithm]; err != nil || size == 0 || len(digest) != size {
		return nil, fmt.Errorf("the integrity %q is malformed", integrity)
	}
	for address := range c.named["url"].(*starlark.List).Elements() {
		scheme, rest, _ := strings.Cut(plain(address), "://")
		authority, _, _ := strings.Cut(rest, "/")
		if parsed, err := url.Parse("//" + authority); scheme != "file" && (err != nil || parsed.Hostname() == "" || scheme != "http" && scheme != "https") {
			return nil, fmt.Errorf("the URL %s is malformed", address)
		}
		e.downloads = append(e.downloads, plain(address))
	}
	return object(fields{"success": starlark.True}), nil
}

func (e *evaluation) write(repository, name, contents string) error {
	if !legalName(name) {
		return fmt.Errorf("a repository cannot hold the file %q", name)
	}
	if path.Base(name) != "BUILD.bazel" {
		return nil
	}
	e.buildFiles[path.Join(repository, name)] = contents
	return checkBuildFile(contents)
}

// filePath is an absolute path, where the root is the workspace.
type filePath struct {
	starlark.Value
	e *evaluation
}

func (p filePath) String() string      { return plain(p.Value) }
func (p filePath) AttrNames() []string { return nil }
func (p filePath) name() string        { return strings.TrimPrefix(path.Clean(p.String()), "/") }

func (p filePath) Attr(attr string) (starlark.Value, error) {
	var children starlark.Tuple
	for _, name := range slices.Sorted(maps.Keys(p.e.files)) {
		if path.Dir("/"+name) == p.String() {
			children = append(children, filePath{text("/" + name), p.e})
		}
	}
	_, isFile := p.e.files[p.name()]
	return fields{
		"exists": starlark.Bool(isFile || len(children) > 0), "is_dir": starlark.Bool(len(children) > 0), "readdir": returning(children),
		"basename": text(path.Base(p.String())), "dirname": filePath{text(path.Dir(p.String())), p.e},
		"get_child": function(func(c call) (starlark.Value, error) {
			return filePath{text(path.Join(p.String(), c.text(0))), p.e}, nil
		}),
	}[attr], nil
}

type (
	fields = starlark.StringDict
	text   = starlark.String
)

// call is the arguments of a function that Starlark calls.
type call struct {
	thread *starlark.Thread
	args   starlark.Tuple
	named  fields
}

func (c call) text(i int) string { return plain(c.args[i]) }

func plain(value starlark.Value) string { return string(value.(text)) }

func object(members fields) starlark.Value {
	return starlarkstruct.FromStringDict(starlarkstruct.Default, members)
}

func function(body func(call) (starlark.Value, error)) starlark.Value {
	return starlark.NewBuiltin("bazel", func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, pairs []starlark.Tuple) (starlark.Value, error) {
		c := call{thread, args, fields{}}
		for _, pair := range pairs {
			c.named[plain(pair[0])] = pair[1]
		}
		return body(c)
	})
}

func returning(value starlark.Value) starlark.Value {
	return function(func(call) (starlark.Value, error) { return value, nil })
}
