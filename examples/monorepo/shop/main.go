// Shop shows customers what they can buy.
package main

import (
	"embed"
	"log"
	"slices"

	"example/monorepo/api"
	"example/monorepo/site"
)

//go:embed app
var files embed.FS

func main() {
	log.Fatal(site.Serve(files, slices.DeleteFunc(api.Catalogue, func(p api.Product) bool { return p.InStock == 0 })))
}
