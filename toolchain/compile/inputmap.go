package compile

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"path"
	"strings"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/project"
)

// readInputMap reads the source map that a generated file names, so that its segments lead to the
// original. Packages are left as published: their maps mostly name files that they do not ship.
func (u *unit) readInputMap(comment es.Span) *es.MapSourceMap {
	if comment.Text == "" || project.IsPackaged(u.Path) {
		return nil
	}
	mapPath := u.Path
	var data []byte
	var err error
	if header, payload, isData := strings.Cut(comment.Text, ","); isData && strings.HasPrefix(header, "data:") {
		payload, err = url.PathUnescape(payload)
		if data = []byte(payload); err == nil && strings.HasSuffix(header, ";base64") {
			data, err = base64.StdEncoding.DecodeString(payload)
		}
	} else if name, unescapeErr := url.PathUnescape(comment.Text); unescapeErr == nil && isLocalURL(name) && u.ReadSibling != nil {
		mapPath = path.Join(path.Dir(u.Path), name)
		if data, err = u.ReadSibling(mapPath); err != nil {
			return nil // Copied files often name a map that was left behind.
		}
	} else {
		return nil
	}

	log, text := newLog(), strings.TrimPrefix(string(data), "\uFEFF")
	var parsed *es.MapSourceMap
	readable := err == nil && tooDeep(text) < 0
	if readable {
		parsed = es.ParseSourceMap(log, es.Source{Contents: text})
	}
	if !readable || len(log.Done()) > 0 {
		u.message(diag.Warning, "invalid-source-map", comment.Range, "this source map cannot be read, so the bundle's map stops at this file",
			"Generate the file again, or remove the comment.")
		return nil
	}
	if parsed == nil {
		return nil
	}
	origins := make([]object.Origin, len(parsed.Sources))
	for i, source := range parsed.Sources {
		// An absolute path would tie the output to the machine that ran the generator.
		if origins[i].Path = path.Join(path.Dir(mapPath), source); !isLocalURL(source) || path.IsAbs(source) {
			origins[i].Path = path.Join(path.Dir(mapPath), path.Base(source))
		}
		if i < len(parsed.SourcesContent) && parsed.SourcesContent[i].Value != nil {
			origins[i].Content = es.QuoteForJSON(es.UTF16ToString(parsed.SourcesContent[i].Value), false)
		}
	}
	u.out.Origins, _ = json.Marshal(origins)
	return parsed
}
