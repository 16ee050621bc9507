// Package site serves a bundle, and the products that it shows.
package site

import (
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"net"
	"net/http"

	"example/monorepo/api"
)

// Serve serves the folder "app" of files until it fails.
func Serve(files fs.FS, products []api.Product) error {
	address := flag.String("listen", "127.0.0.1:8080", "The address to serve on.")
	flag.Parse()
	app, err := fs.Sub(files, "app")
	if err != nil {
		return err
	}
	http.Handle("GET /", http.FileServerFS(app))
	http.HandleFunc("GET "+api.ProductsPath, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(products) // The client has gone.
	})
	listener, err := net.Listen("tcp", *address)
	if err != nil {
		return err
	}
	fmt.Printf("Serving on http://%s\n", listener.Addr())
	return http.Serve(listener, nil)
}
