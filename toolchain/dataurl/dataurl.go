// Package dataurl bundles the modules that import statements spell as data: URLs, for the formats
// that have no import statement to leave them in. Their code is in no file, so no compile action sees it.
package dataurl

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"strings"
	"sync"

	"rules_jsld/toolchain/compile"
	"rules_jsld/toolchain/graph"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
	"rules_jsld/toolchain/resolve"
	"rules_jsld/toolchain/spell"
)

const scheme = "data:"

var extensions = map[string]string{"text/javascript": ".mjs", "application/javascript": ".mjs", "application/json": ".json"}

// host makes up a file for each such module.
type host struct {
	graph.Host
	profile options.Profile
	files   sync.Map // of file, by path
}

type file struct {
	importer string // a real file, from which its own imports resolve
	contents []byte
}

// Bundle returns a host that also supplies such modules, if the bundle's format needs that.
func Bundle(base graph.Host, opts options.Bundle) graph.Host {
	if opts.Format == "esm" {
		return base
	}
	// As in ES output, where it stays a URL, no define reaches it.
	profile := options.Default().Profile
	profile.Target, profile.Minify, profile.KeepNames = opts.Target, opts.Minify, opts.KeepNames
	return &host{Host: base, profile: profile}
}

func (h *host) file(path string) (file, bool) {
	if strings.HasPrefix(path, scheme) {
		if found, ok := h.files.Load(path); ok {
			return found.(file), true
		}
	}
	return file{}, false
}

func (h *host) Resolve(importer, specifier string, kind object.ImportKind) (resolve.Result, error) {
	if from, isMadeUp := h.file(importer); isMadeUp {
		importer = from.importer
	}
	rest, isData := strings.CutPrefix(specifier, scheme)
	if !isData || kind != object.Static {
		return h.Host.Resolve(importer, specifier, kind)
	}
	extension, contents, err := decode(rest)
	if err != nil {
		return resolve.Result{}, fmt.Errorf("this data: URL is not a module: %w", err)
	}
	path := scheme + spell.Hash([]byte(specifier)) + extension
	h.files.Store(path, file{importer, contents})
	return resolve.Result{Path: path}, nil
}

func (h *host) Load(path string) (*object.Object, error) {
	f, isMadeUp := h.file(path)
	if !isMadeUp {
		return h.Host.Load(path)
	}
	compiler, err := compile.New(h.profile)
	if err != nil {
		return nil, err
	}
	return compiler.Compile(compile.Input{Path: path, Contents: f.contents}), nil
}

// decode reads what follows the scheme.
func decode(rest string) (extension string, contents []byte, err error) {
	rest, _, _ = strings.Cut(rest, "#")
	header, payload, _ := strings.Cut(rest, ",")
	mediaType, _, _ := strings.Cut(header, ";")
	if extension = extensions[strings.ToLower(mediaType)]; extension == "" {
		return "", nil, fmt.Errorf("its type is %q, not text/javascript or application/json", mediaType)
	}
	text, err := url.PathUnescape(payload)
	if err != nil || !strings.HasSuffix(header, ";base64") {
		return extension, []byte(text), err
	}
	contents, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
	return extension, contents, err
}
