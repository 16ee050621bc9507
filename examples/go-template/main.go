// Server writes its own HTML, and serves a bundle that browsers may cache for ever.
package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"

	"example/go-template/web"
)

func main() {
	address := flag.String("listen", "127.0.0.1:8080", "The address to serve on.")
	flag.Parse()

	handler, err := web.Handler()
	if err != nil {
		log.Fatal(err)
	}
	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatalf("%v\nChoose another address with -listen.", err)
	}
	fmt.Printf("Serving on http://%s\n", listener.Addr())
	log.Fatal(http.Serve(listener, handler))
}
