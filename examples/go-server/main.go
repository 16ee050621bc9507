// Server is one binary that holds a React app and the API behind it.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"

	"example/go-server/web"
)

type planet struct {
	Name  string `json:"name"`
	Moons int    `json:"moons"`
}

var planets = []planet{{"Mercury", 0}, {"Venus", 0}, {"Earth", 1}, {"Mars", 2}}

func main() {
	address := flag.String("listen", "127.0.0.1:8080", "The address to serve on.")
	flag.Parse()

	http.Handle("GET /app/", http.FileServerFS(web.Files))
	http.HandleFunc("GET /api/planets", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		if err := json.NewEncoder(w).Encode(planets); err != nil {
			log.Print(err)
		}
	})
	http.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFileFS(w, r, web.Files, "index.html")
	})

	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatalf("%v\nChoose another address with -listen.", err)
	}
	fmt.Printf("Serving on http://%s\n", listener.Addr())
	log.Fatal(http.Serve(listener, nil))
}
