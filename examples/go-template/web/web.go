// Package web serves the page and its bundle.
package web

import (
	"embed"
	"encoding/json"
	"html/template"
	"log"
	"net/http"
)

//go:embed page.html app
var files embed.FS

type file struct{ File, Integrity string }

// entry is what manifest.json says of one entry point.
type entry struct {
	Script          file
	Imports, Styles []file
}

// Handler serves the page at /, and the bundle under /app/.
func Handler() (http.Handler, error) {
	text, err := files.ReadFile("app/manifest.json")
	if err != nil {
		return nil, err
	}
	var manifest map[string]entry
	if err := json.Unmarshal(text, &manifest); err != nil {
		return nil, err
	}
	page, err := template.ParseFS(files, "page.html")
	if err != nil {
		return nil, err
	}

	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		if err := page.Execute(w, manifest["main"]); err != nil {
			log.Print(err)
		}
	})
	mux.HandleFunc("GET /app/", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "max-age=31536000, immutable")
		http.ServeFileFS(w, r, files, r.URL.Path)
	})
	return mux, nil
}
